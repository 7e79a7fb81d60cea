package io.millrace.components.core.control;

import io.millrace.api.Action;
import io.millrace.api.JobException;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.control.Event;
import io.millrace.api.control.Trait;
import io.millrace.api.data.DataType;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import org.jspecify.annotations.Nullable;

/** Fails the job. */
@Palette(
    name = "Die",
    family = "Logs",
    help = "Fails the job with a message. What earlier subjobs have committed stays.",
    aliases = {"tDie", "abort", "fail"})
public final class Die implements Action<Die.Settings> {
  public record Settings(
      @Setting(
              help = "Why the job fails. It becomes the component's ERROR_MESSAGE.",
              defaultValue = "the job was stopped on purpose",
              editor = Editor.TEXT)
          String message,
      @Setting(
              help = "A number for LogCatcher's column code. The exit status is always 1.",
              advanced = true)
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
    throw new JobException(settings.message());
  }
}
