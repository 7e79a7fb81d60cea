package io.millrace.components.formats.rows;

import io.millrace.api.data.Column;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import io.millrace.support.delimited.value.ParsedColumn;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One column's values in the column's own type.
 *
 * @param faults why a row's value does not fit, where the vector has a null; null if all fit
 */
public record Fitted(Vector vector, @Nullable ValueException @Nullable [] faults) {
  public static Fitted of(ParsedColumn parsed) {
    Vector values = parsed.vector();
    @Nullable ValueException[] faults =
        parsed.hasFaults() ? new ValueException[values.size()] : null;
    for (int row = 0; faults != null && row < faults.length; row++) {
      faults[row] = parsed.fault(row);
    }
    return new Fitted(values, faults);
  }

  /** Makes each value with a function that may refuse it. */
  public static Fitted byValue(Column column, int rows, IntFunction<@Nullable Object> valueOfRow) {
    VectorBuilder values = VectorBuilder.of(column.type(), rows);
    @Nullable ValueException[] faults = null;
    for (int row = 0; row < rows; row++) {
      try {
        Object value = valueOfRow.apply(row);
        if (value == null && column.required()) {
          throw ValueException.required();
        }
        values.add(value);
      } catch (ValueException e) {
        faults = faults == null ? new ValueException[rows] : faults;
        faults[row] = e.in(column);
        values.addNull();
      }
    }
    return new Fitted(values.build(), faults);
  }
}
