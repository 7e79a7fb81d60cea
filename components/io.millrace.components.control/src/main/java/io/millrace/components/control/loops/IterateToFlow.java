package io.millrace.components.control.loops;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.control.Collector;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Frame;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.settings.Setting;
import io.millrace.components.control.GatheredRows;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes rows of a loop's iterations. */
@Palette(
    name = "IterateToFlow",
    family = "Orchestration",
    help =
        "Makes a row at the end of each iteration of the loop that its forEach names. Its subjob runs once, after the loop, with all of them.",
    aliases = {"tIterateToFlow", "collect"})
public final class IterateToFlow implements Collector<IterateToFlow.Settings> {
  public record Settings(
      @Setting(help = "The columns.") Schema schema,
      @Setting(
              help =
                  "A Java expression for each column, such as globals.load.NB_LINE. A column without one is null.",
              min = 1)
          Map<String, Expression> values) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Schema schema = settings.schema();
    planner.output(Output.MAIN, schema);
    for (Map.Entry<String, Expression> value : settings.values().entrySet()) {
      int index = planner.column(schema, value.getKey(), "values", value.getKey());
      planner.expression(
          value.getValue(), index < 0 ? DataType.OBJECT : schema.column(index).type(), Map.of());
    }
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    settings.values().forEach(tracer::computes);
  }

  @Override
  public Batch collect(Settings settings) {
    @Nullable Object[] row = new Object[settings.schema().size()];
    for (int index = 0; index < row.length; index++) {
      Column column = settings.schema().column(index);
      Expression value = settings.values().get(column.name());
      row[index] = value == null ? null : value.valueOf(new Frame(1), column);
    }
    return GatheredRows.row(settings.schema(), row);
  }

  @Override
  public Rows open(Settings settings, RunContext context) throws IOException {
    return GatheredRows.of(context);
  }
}
