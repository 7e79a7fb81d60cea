package io.millrace.components.core.fixed;

import io.millrace.api.Output;
import io.millrace.api.Planner;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Frame;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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

  /** Goes row by row, as expressions with side effects, such as two uses of a sequence, expect. */
  @Override
  void emit(long first, int count, Output output) {
    BatchBuilder rows = new BatchBuilder(schema());
    for (long number = first + 1; number <= first + count; number++) {
      addRow(number, rows, output);
      if (rows.isFull()) {
        output.emit(rows.build());
      }
    }
    if (rows.size() > 0) {
      output.emit(rows.build());
    }
  }

  private void addRow(long number, BatchBuilder rows, Output output) {
    Frame frame = new Frame(1);
    @Nullable Object[] row = new Object[schema().size()];
    for (int index = 0; index < row.length; index++) {
      Column column = schema().column(index);
      Expression value = values.get(column.name());
      row[index] = value == null ? null : value.evaluate(frame, column).get(0);
    }
    Frame.Failure failure = frame.failure(0);
    if (failure == null) {
      rows.addRow(row);
    } else {
      output.rejectRecord(
          row, failure.code(), failure.message(), values.toString(), component, number);
    }
  }
}
