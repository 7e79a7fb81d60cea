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

/** Gives the counts of FlowMeters as rows. */
@Palette(
    name = "FlowMeterCatcher",
    family = "Logs",
    help =
        "Gives a row for each count that a FlowMeter made. Its subjob runs last, even after a failure, if there are any.",
    aliases = "tFlowMeterCatcher")
public final class FlowMeterCatcher implements Catcher<FlowMeterCatcher.Settings> {
  private static final Schema SCHEMA =
      EventRows.schema(
          Column.of("name", DataType.STRING).asRequired(),
          Column.of("rows", DataType.LONG).asRequired());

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
    return event.detail() instanceof Event.Measurement count
        ? EventRows.row(SCHEMA, event, count.component(), count.name(), count.rows())
        : null;
  }

  @Override
  public Rows open(Settings settings, RunContext context) throws IOException {
    return GatheredRows.of(context);
  }
}
