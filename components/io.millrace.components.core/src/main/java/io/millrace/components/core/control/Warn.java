package io.millrace.components.core.control;

import io.millrace.api.Action;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;

/** Prints a message. */
@Palette(
    name = "Warn",
    family = "Logs",
    help = "Prints a message on standard error. The job goes on.",
    aliases = "tWarn")
public final class Warn implements Action<Warn.Settings> {
  public record Settings(
      @Setting(help = "What to print, such as loaded ${load.NB_LINE} rows.", editor = Editor.TEXT)
          String message) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {}

  @Override
  public void run(Settings settings, RunContext context) {
    context.warn(settings.message());
  }
}
