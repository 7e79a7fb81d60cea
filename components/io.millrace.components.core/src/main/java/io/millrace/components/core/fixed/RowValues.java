package io.millrace.components.core.fixed;

import io.millrace.api.Planner;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Frame;
import io.millrace.components.core.Columns;
import java.util.Arrays;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A row of Java expressions, by the names of a schema's columns. */
record RowValues(Schema schema, Map<String, Expression> values) {
  /** Declares the expressions, which stand at {@code path} in the settings. */
  void declare(Planner planner, Map<String, Schema> variables, Object... path) {
    Object[] own = Arrays.copyOf(path, path.length + 1);
    for (Map.Entry<String, Expression> value : values.entrySet()) {
      own[path.length] = value.getKey();
      int index = planner.column(schema, value.getKey(), own);
      planner.expression(
          value.getValue(), index < 0 ? DataType.OBJECT : schema.column(index).type(), variables);
    }
  }

  /** Reports the required columns that have no expression. */
  void checkComplete(Planner planner, Object... path) {
    for (Column column : schema.columns()) {
      if (column.required() && !values.containsKey(column.name())) {
        planner.problem("column " + column.name() + " is required, so it needs a value", path);
      }
    }
  }

  /** Computes a row for each of the frame's. A column without an expression is null. */
  Batch evaluate(Frame frame) {
    return evaluate(
        frame,
        index -> {
          VectorBuilder nulls = VectorBuilder.of(schema.column(index).type(), frame.size());
          for (int row = 0; row < frame.size(); row++) {
            nulls.addNull();
          }
          return nulls.build();
        });
  }

  Batch evaluate(Frame frame, IntFunction<Vector> otherColumns) {
    @Nullable Vector[] computed = new Vector[schema.size()];
    for (int index = 0; index < computed.length; index++) {
      Expression value = values.get(schema.column(index).name());
      computed[index] = value == null ? null : value.evaluate(frame, schema.column(index));
    }
    return Columns.replace(Batch.lazy(schema, frame.size(), otherColumns), computed, schema);
  }
}
