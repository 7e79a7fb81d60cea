package io.millrace.components.control.jobs;

import io.millrace.api.Action;
import io.millrace.api.JobException;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.control.ChildJob;
import io.millrace.api.control.Trait;
import io.millrace.api.data.DataType;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs a child job. */
@Palette(
    name = "RunJob",
    family = "Orchestration",
    help =
        "Runs another job of the project, which is checked, compiled and exported with this one. It publishes CHILD_RETURN_CODE and CHILD_ERROR.",
    aliases = {"tRunJob", "child job"})
public final class RunJob implements Action<RunJob.Settings> {
  private static final String RETURN_CODE = "CHILD_RETURN_CODE";
  private static final String ERROR = "CHILD_ERROR";

  public record Settings(
      @Setting(
              help =
                  "The child's file name without .job.yaml, with its folder if two share the name.",
              editor = Editor.JOB)
          String job,
      @Setting(help = "Values for the child's context parameters.") Map<String, String> context,
      @Setting(
              help =
                  "Give each parameter that both jobs have this job's value, unless context gives another.",
              defaultValue = "true")
          boolean passContext,
      @Setting(help = "Fail if the child fails.", defaultValue = "true") boolean dieOnError,
      @Setting(
              help =
                  "The child's named context set. Default: this job's, if the child has one of that name.",
              advanced = true)
          @Nullable String contextSet,
      @Setting(
              help = "The jobs that a macro in job may name.",
              editor = Editor.JOB,
              advanced = true)
          List<String> choices) {
    ChildJob call(String name) {
      return new ChildJob(name, contextSet, passContext, context);
    }
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.RUNS_IN_TESTS || trait == Trait.REPEATABLE;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    planner.value(RETURN_CODE, DataType.INT);
    planner.value(ERROR, DataType.STRING);
    planner.globalKey("*_CHILD_EXCEPTION_STACKTRACE", ERROR);
    planner.childJob(settings.call(settings.job()), "job");
    for (int index = 0; index < settings.choices().size(); index++) {
      planner.childJob(settings.call(settings.choices().get(index)), "choices", index);
    }
    if (!planner.isKnown("job") && settings.choices().isEmpty()) {
      planner.problem(
          "only a run knows which job this is, so list those that it may be in 'choices'");
    }
  }

  @Override
  public void run(Settings settings, RunContext context) {
    ChildJob.Outcome outcome = context.control().run(settings.call(settings.job()));
    context.publish(RETURN_CODE, outcome.exitCode());
    context.publish(ERROR, outcome.error());
    if (outcome.error() != null) {
      String message = "the job " + settings.job() + " failed: " + outcome.error();
      if (settings.dieOnError()) {
        throw new JobException(message);
      }
      context.warn(message);
    }
  }
}
