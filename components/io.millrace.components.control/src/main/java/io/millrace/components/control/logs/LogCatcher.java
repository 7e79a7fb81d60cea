package io.millrace.components.control.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.control.Catcher;
import io.millrace.api.control.Event;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Setting;
import io.millrace.components.control.GatheredRows;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Gives warnings and failures as rows. */
@Palette(
    name = "LogCatcher",
    family = "Logs",
    help =
        "Gives the job's warnings and failures as rows. Its subjob runs last, even after a failure, if there are any.",
    aliases = {"tLogCatcher", "tAssertCatcher"})
public final class LogCatcher implements Catcher<LogCatcher.Settings> {
  private static final Schema SCHEMA =
      EventRows.schema(
          Column.of("type", DataType.STRING).asRequired(),
          Column.of("level", DataType.STRING).asRequired(),
          Column.of("message", DataType.STRING).asRequired(),
          Column.of("code", DataType.INT));

  public record Settings(
      @Setting(help = "Catch what Warn and other components warn of.", defaultValue = "true")
          boolean warnings,
      @Setting(help = "Catch the failures of Die.", defaultValue = "true") boolean deaths,
      @Setting(help = "Catch all other failures.", defaultValue = "true") boolean errors) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    planner.output(Output.MAIN, SCHEMA);
  }

  @Override
  public @Nullable Batch rowOf(Settings settings, Event event) {
    if (!(event.detail() instanceof Event.Message message) || !catches(settings, message)) {
      return null;
    }
    // A message may quote text that was cut in the middle of a character.
    String text = new String(message.text().getBytes(UTF_8), UTF_8);
    return EventRows.row(
        SCHEMA,
        event,
        message.component(),
        message.type(),
        message.failure() ? "error" : "warning",
        text,
        message.code());
  }

  private static boolean catches(Settings settings, Event.Message message) {
    if (!message.failure()) {
      return settings.warnings();
    }
    return message.type().equals("Die") ? settings.deaths() : settings.errors();
  }

  @Override
  public Rows open(Settings settings, RunContext context) throws IOException {
    return GatheredRows.of(context);
  }
}
