package io.millrace.components.control.logs;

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
import io.millrace.components.control.GatheredRows;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Gives beginnings and ends as rows. */
@Palette(
    name = "StatCatcher",
    family = "Logs",
    help =
        "Gives a row for the beginning and the end of the job, and of each component that has the statistics option. Its subjob runs last, even after a failure.",
    aliases = {"tStatCatcher", "statistics"})
public final class StatCatcher implements Catcher<StatCatcher.Settings> {
  private static final Schema SCHEMA =
      EventRows.schema(
          Column.of("event", DataType.STRING).asRequired(),
          Column.of("outcome", DataType.STRING),
          Column.of("duration", DataType.LONG),
          Column.of("rows", DataType.LONG),
          Column.of("rejected", DataType.LONG));

  public record Settings() {}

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
    if (event.detail() instanceof Event.Begin begin) {
      return EventRows.row(SCHEMA, event, begin.component(), "begin", null, null, null, null);
    }
    if (event.detail() instanceof Event.End end) {
      String outcome = end.succeeded() ? "success" : "failure";
      return EventRows.row(
          SCHEMA, event, end.component(), "end", outcome, end.millis(), end.rows(), end.rejected());
    }
    return null;
  }

  @Override
  public Rows open(Settings settings, RunContext context) throws IOException {
    return GatheredRows.of(context);
  }
}
