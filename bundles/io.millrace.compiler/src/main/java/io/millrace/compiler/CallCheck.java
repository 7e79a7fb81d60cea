package io.millrace.compiler;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.api.data.ValueException;
import io.millrace.api.settings.Secret;
import io.millrace.model.Position;
import io.millrace.model.Problem;
import io.millrace.model.plan.Call;
import io.millrace.model.plan.LiteralSecret;
import io.millrace.model.plan.Parameter;
import io.millrace.model.plan.Plan;
import io.millrace.support.text.Names;
import io.millrace.support.text.ValueText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Holds what a job passes to a child against the child's parameters. */
final class CallCheck {
  private CallCheck() {}

  /** Adds the call's problems, and the secrets that it spells out. */
  static void run(Call call, Plan child, Set<Problem> problems, List<LiteralSecret> secrets) {
    String set = call.contextSet();
    if (set != null && !child.contexts().containsKey(set) && !set.equalsIgnoreCase("Default")) {
      problems.add(
          new Problem(
              call.position(),
              call.component(),
              "'"
                  + call.name()
                  + "' has no context set '"
                  + set
                  + "'"
                  + Names.hint(set, child.contexts().keySet())));
    }
    Map<String, Parameter> parameters = new LinkedHashMap<>();
    child.parameters().forEach(parameter -> parameters.put(parameter.name(), parameter));
    for (Map.Entry<String, Call.Argument> entry : call.context().entrySet()) {
      String name = entry.getKey();
      Position position = entry.getValue().position();
      String text = requireNonNullElse(entry.getValue().text(), "");
      Parameter parameter = parameters.get(name);
      try {
        if (parameter == null) {
          throw new JobException(
              "'"
                  + call.name()
                  + "' has no context parameter '"
                  + name
                  + "'"
                  + Names.hint(name, parameters.keySet()));
        }
        if (!text.isEmpty() && parameter.secret()) {
          secrets.add(
              new LiteralSecret(position, call.component() + ".context." + name, new Secret(text)));
        } else if (!text.isEmpty()) {
          ValueText.parse(parameter.type(), text);
        }
      } catch (JobException | ValueException e) {
        problems.add(new Problem(position, call.component(), String.valueOf(e.getMessage())));
      }
    }
  }
}
