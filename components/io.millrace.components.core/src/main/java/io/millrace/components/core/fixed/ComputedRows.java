package io.millrace.components.core.fixed;

import io.millrace.api.Output;
import io.millrace.api.Planner;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Frame;
import java.util.Map;

/** One row of Java expressions, computed once for each repeat. */
final class ComputedRows extends NumberedRows {
  private final Map<String, Expression> values;
  private final String component;

  ComputedRows(FixedFlowInput.Settings settings, String component) {
    super(settings.schema(), settings.repeat());
    values = settings.values();
    this.component = component;
  }

  static void plan(FixedFlowInput.Settings settings, Planner planner) {
    Schema schema = settings.schema();
    for (Map.Entry<String, Expression> value : settings.values().entrySet()) {
      int index = planner.column(schema, value.getKey(), "values", value.getKey());
      DataType type = index < 0 ? DataType.OBJECT : schema.column(index).type();
      planner.expression(value.getValue(), type, Map.of());
    }
    for (Column column : schema.columns()) {
      if (column.required() && !settings.values().containsKey(column.name())) {
        planner.problem("column " + column.name() + " is required, so it needs a value", "values");
      }
    }
  }

  @Override
  void emit(long first, int count, Output output) {
    Frame frame = new Frame(count);
    Vector[] columns = new Vector[schema().size()];
    for (int index = 0; index < columns.length; index++) {
      Column column = schema().column(index);
      Expression value = values.get(column.name());
      columns[index] = value == null ? nulls(column, count) : value.evaluate(frame, column);
    }
    Batch batch = Batch.of(schema(), count, columns);
    int[] good = new int[count];
    int kept = 0;
    for (int row = 0; row < count; row++) {
      Frame.Failure failure = frame.failure(row);
      if (failure == null) {
        good[kept++] = row;
      } else {
        output.rejectRecord(
            batch.row(row),
            failure.code(),
            failure.message(),
            values.toString(),
            component,
            first + row + 1);
      }
    }
    if (kept > 0) {
      output.emit(kept == count ? batch : batch.select(good, kept));
    }
  }

  private static Vector nulls(Column column, int count) {
    VectorBuilder nulls = VectorBuilder.of(column.type(), count);
    for (int row = 0; row < count; row++) {
      nulls.addNull();
    }
    return nulls.build();
  }
}
