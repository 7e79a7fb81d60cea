package io.millrace.components.core.control;

import io.millrace.api.Action;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.control.Event;
import io.millrace.api.control.Trait;
import io.millrace.api.data.DataType;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import org.jspecify.annotations.Nullable;

/** Prints a message. */
@Palette(
    name = "Warn",
    family = "Logs",
    help = "Prints a message on standard error. The job goes on.",
    aliases = "tWarn")
public final class Warn implements Action<Warn.Settings> {
  public record Settings(
      @Setting(help = "What to print, such as loaded ${load.NB_LINE} rows.", editor = Editor.TEXT)
          String message,
      @Setting(help = "A number for LogCatcher's column code.", advanced = true)
          @Nullable Integer code) {}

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
    planner.value(Event.Message.CODE, DataType.INT);
  }

  @Override
  public void run(Settings settings, RunContext context) {
    context.publish(Event.Message.CODE, settings.code());
    context.warn(settings.message());
  }
}
