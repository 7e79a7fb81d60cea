package io.millrace.components.control.logs;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Action;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.control.Trait;
import io.millrace.api.data.DataType;
import io.millrace.api.settings.Setting;
import org.jspecify.annotations.Nullable;

/** Reads the clock. */
@Palette(
    name = "Chronometer",
    family = "Logs",
    help =
        "Measures the time since the run started, or since another Chronometer ran. It publishes TIME, in milliseconds since 1970, and DURATION, in milliseconds.",
    aliases = {"tChronometerStart", "tChronometerStop", "stopwatch"})
public final class Chronometer implements Action<Chronometer.Settings> {
  private static final String TIME = "TIME";
  private static final String DURATION = "DURATION";

  public record Settings(
      @Setting(help = "When to measure from, such as ${start.TIME}. Default: the start of the run.")
          @Nullable Long since,
      @Setting(help = "Print the duration behind this text, on standard error.")
          @Nullable String caption) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.STAYS_INSIDE;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    planner.value(TIME, DataType.LONG);
    planner.value(DURATION, DataType.LONG);
    planner.globalKey("*_STARTTIME", TIME);
    planner.globalKey("*_STOPTIME", TIME);
  }

  @Override
  public void run(Settings settings, RunContext context) {
    long now = System.currentTimeMillis();
    long duration =
        now - requireNonNullElse(settings.since(), context.control().started().toEpochMilli());
    context.publish(TIME, now);
    context.publish(DURATION, duration);
    if (settings.caption() != null) {
      context.control().print(settings.caption() + ": " + duration + " ms");
    }
  }
}
