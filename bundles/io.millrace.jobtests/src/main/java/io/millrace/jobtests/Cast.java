package io.millrace.jobtests;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.api.Sink;
import io.millrace.api.data.Schema;
import io.millrace.model.Position;
import io.millrace.model.Problems;
import io.millrace.model.plan.Call;
import io.millrace.model.plan.Plan;
import io.millrace.model.plan.Step;
import io.millrace.support.text.Names;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A job's components and those of the jobs that it calls, by the names that tests use. */
final class Cast {
  private final Map<String, Step> steps = new LinkedHashMap<>();
  private final Map<String, Plan> owners = new HashMap<>();

  Cast(Plan plan) {
    add("", plan);
  }

  private void add(String prefix, Plan plan) {
    for (Step step : plan.steps()) {
      steps.putIfAbsent(prefix + step.id(), step);
      owners.putIfAbsent(prefix + step.id(), plan);
    }
    for (Call call : plan.calls()) {
      for (Plan child : plan.children()) {
        if (child.file().equals(call.file())) {
          add(prefix + call.component() + "/", child);
        }
      }
    }
  }

  Map<String, Step> steps() {
    return steps;
  }

  /** Returns the component of a name, or reports that there is none. */
  @Nullable Step find(String name, Position position, Problems problems) {
    Step step = steps.get(name);
    if (step == null) {
      problems.add(
          position, "the job has no component '" + name + "'" + Names.hint(name, steps.keySet()));
    }
    return step;
  }

  static boolean is(Class<?> role, Step step) {
    return role.isAssignableFrom(step.componentClass());
  }

  /** The columns that a sink takes or an output gives; null if only a run knows them. */
  @Nullable Schema schemaOf(Link link) {
    Step step = requireNonNull(steps.get(link.component()));
    return takesRows(link) ? step.input() : step.outputs().get(link.output());
  }

  /** Whether a link is the bare name of a sink, which stands for the rows that it takes. */
  boolean takesRows(Link link) {
    return link.output().equals(Output.MAIN)
        && is(Sink.class, requireNonNull(steps.get(link.component())));
  }

  /** Whether a link is a reject output that the job itself does not read. */
  boolean isSavedReject(Link link) {
    Link own = new Link(requireNonNull(steps.get(link.component())).id(), link.output());
    return link.output().equals(Output.REJECT)
        && requireNonNull(owners.get(link.component())).steps().stream()
            .noneMatch(
                step -> step.from().contains(own) || step.lookups().containsKey(own.toString()));
  }
}
