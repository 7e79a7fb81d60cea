package io.millrace.components.control.logs;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Action;
import io.millrace.api.JobException;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.control.Trait;
import io.millrace.api.data.DataType;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Frame;
import io.millrace.api.settings.Setting;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tests a condition. */
@Palette(
    name = "Assert",
    family = "Logs",
    help = "Fails the job unless a condition holds. It publishes PASSED.",
    aliases = {"tAssert", "check"})
public final class Assert implements Action<Assert.Settings> {
  private static final String PASSED = "PASSED";

  public record Settings(
      @Setting(help = "What must be true, such as globals.load.NB_LINE > 0.") Expression condition,
      @Setting(help = "What to say if it is not. Default: the condition.") @Nullable String message,
      @Setting(
              help = "Fail if it is not. Otherwise the message is a warning.",
              defaultValue = "true")
          boolean dieOnError) {}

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
    planner.expression(settings.condition(), DataType.BOOLEAN, Map.of());
    planner.value(PASSED, DataType.BOOLEAN);
  }

  @Override
  public void run(Settings settings, RunContext context) {
    boolean passed = settings.condition().holds("condition", new Frame(1));
    context.publish(PASSED, passed);
    String message =
        requireNonNullElse(
            settings.message(), "it is not true that " + settings.condition().text());
    if (!passed && settings.dieOnError()) {
      throw new JobException(message);
    }
    if (!passed) {
      context.warn(context.componentId() + ": " + message);
    }
  }
}
