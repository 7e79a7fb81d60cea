package io.millrace.components.formats.rows;

import io.millrace.api.Output;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Rows with their types, and the first fault of each that has one. */
public final class CheckedRows {
  private final Batch all;
  private @Nullable ValueException @Nullable [] faults;

  /**
   * Joins columns.
   *
   * @param recordFaults those that are known already, which come first; the array is taken over
   */
  public CheckedRows(
      Schema schema,
      int rows,
      Fitted[] columns,
      @Nullable ValueException @Nullable [] recordFaults) {
    faults = recordFaults;
    Vector[] vectors = new Vector[columns.length];
    for (int index = 0; index < columns.length; index++) {
      vectors[index] = columns[index].vector();
      @Nullable ValueException[] found = columns[index].faults();
      for (int row = 0; found != null && row < rows; row++) {
        if (found[row] != null && fault(row) == null) {
          faults = faults == null ? new ValueException[rows] : faults;
          faults[row] = found[row];
        }
      }
    }
    all = Batch.of(schema, rows, vectors);
  }

  /** The bad rows too, with nulls for what does not fit. */
  public Batch all() {
    return all;
  }

  public @Nullable ValueException fault(int row) {
    return faults == null ? null : faults[row];
  }

  /** Emits a source's good rows, and rejects the others. */
  public void emit(
      Output output, String source, IntToLongFunction lineOfRow, IntFunction<String> recordOfRow) {
    if (faults == null) {
      output.emit(all);
      return;
    }
    int[] good = new int[all.size()];
    int count = 0;
    for (int row = 0; row < good.length; row++) {
      ValueException fault = fault(row);
      if (fault == null) {
        good[count++] = row;
      } else {
        output.rejectRecord(
            all.row(row),
            fault.code(),
            fault.getMessage(),
            recordOfRow.apply(row),
            source,
            lineOfRow.applyAsLong(row));
      }
    }
    output.emit(all.select(good, count));
  }
}
