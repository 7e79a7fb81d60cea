package io.millrace.runtime.state;

import io.millrace.api.JobException;
import io.millrace.api.data.Kind;
import io.millrace.api.data.ValueException;
import io.millrace.runtime.RunOptions;
import io.millrace.runtime.UsageException;
import io.millrace.runtime.job.Job;
import io.millrace.support.text.Names;
import io.millrace.support.text.Template;
import io.millrace.support.text.ValueText;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The context parameters of a run. A default's macros expand when it is first needed. */
public final class ContextValues {
  /** A value that the call or the environment does not give. */
  public static final class Missing extends JobException {
    Missing(String message) {
      super(message);
    }
  }

  private final Job job;
  private final Map<String, String> assigned;
  private final Map<String, String> chosenSet;
  private final Secrets secrets;
  private final Map<String, String> texts = new HashMap<>();

  ContextValues(Job job, RunOptions options, Secrets secrets) {
    this.job = job;
    this.secrets = secrets;
    assigned = options.assignments();
    chosenSet = chosenSet(job, options.value("--context"));
    for (Map.Entry<String, String> assignment : assigned.entrySet()) {
      String name = assignment.getKey();
      Job.Parameter parameter = job.parameters().get(name);
      if (parameter == null) {
        throw new UsageException(noSuchParameter(name));
      }
      keep(parameter, assignment.getValue());
    }
  }

  private static Map<String, String> chosenSet(Job job, @Nullable String name) {
    Map<String, String> set = name == null ? Map.of() : job.contextSets().get(name);
    // Talend's start scripts always pass --context=Default.
    if (set == null && !"Default".equalsIgnoreCase(name)) {
      throw new UsageException(
          "job "
              + job.name()
              + " has no context set '"
              + name
              + "'"
              + Names.hint(String.valueOf(name), job.contextSets().keySet()));
    }
    return set == null ? Map.of() : set;
  }

  private String noSuchParameter(String name) {
    return "job "
        + job.name()
        + " has no context parameter '"
        + name
        + "'"
        + Names.hint(name, job.parameters().keySet());
  }

  public Job.Parameter parameter(String name) {
    Job.Parameter parameter = job.parameters().get(name);
    if (parameter == null) {
      throw new JobException(noSuchParameter(name));
    }
    return parameter;
  }

  synchronized String text(String name, Template.Resolver macros) {
    String known = texts.get(name);
    if (known != null) {
      return known;
    }
    Job.Parameter parameter = parameter(name);
    String template = chosenSet.getOrDefault(name, parameter.defaultValue());
    if (template == null) {
      throw new Missing(
          "the context parameter '"
              + name
              + "' has no value; give one with --set "
              + name
              + "=...");
    }
    return keep(parameter, Template.parse(template).expand(macros));
  }

  @Nullable Object value(String name, Template.Resolver macros) {
    return parse(parameter(name), text(name, macros));
  }

  private String keep(Job.Parameter parameter, String text) {
    if (parameter.secret()) {
      secrets.add(text);
    }
    Object value = parse(parameter, text);
    String canonical =
        value == null ? "" : parameter.type().kind().isNumber() ? text.strip() : text;
    texts.put(parameter.name(), canonical);
    return canonical;
  }

  private static @Nullable Object parse(Job.Parameter parameter, String text) {
    try {
      return text.isEmpty() && parameter.type().kind() != Kind.STRING
          ? null
          : ValueText.parse(parameter.type(), text);
    } catch (ValueException e) {
      throw new UsageException("context parameter " + parameter.name() + ": " + e.getMessage());
    }
  }
}
