package io.millrace.components.control.loops;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Transform;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.settings.Setting;
import java.util.Map;

/** Names the rows of a flow for a forEach, and keeps the last. */
@Palette(
    name = "FlowToIterate",
    family = "Orchestration",
    help =
        "Passes rows on for a forEach, and publishes the columns of the last. Later subjobs can thus read a query's one row as ${ID.COLUMN}.",
    aliases = "tFlowToIterate")
public final class FlowToIterate implements Transform<FlowToIterate.Settings> {
  public record Settings(
      @Setting(
              help = "Further keys of globalMap, each with the column that it holds.",
              advanced = true)
          Map<String, String> keys) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    planner.output(Output.MAIN, planner.input());
    for (Column column : planner.input().columns()) {
      planner.value(column.name(), column.type());
    }
    for (Map.Entry<String, String> key : settings.keys().entrySet()) {
      planner.column(planner.input(), key.getValue(), "keys", key.getKey());
      planner.globalKey(key.getKey(), key.getValue());
    }
    planner.sequential();
  }

  @Override
  public Operator open(Settings settings, RunContext context) {
    return output ->
        (batch, position) -> {
          Batch last = batch.slice(batch.size() - 1, batch.size());
          for (int column = 0; column < last.schema().size(); column++) {
            context.publish(last.schema().column(column).name(), last.column(column).get(0));
          }
          output.emit(batch);
        };
  }
}
