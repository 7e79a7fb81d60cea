package io.millrace.components.formats.rows;

import io.millrace.api.Rejects;
import io.millrace.api.data.Batch;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Collects the rows of a batch that a format cannot hold, so that each is rejected once. */
public final class Refusals {
  private final Batch batch;
  private @Nullable ValueException @Nullable [] faults;

  public Refusals(Batch batch) {
    this.batch = batch;
  }

  /** Tries a check on each value of a column that is not null. */
  public void check(int column, IntConsumer checkOfRow) {
    Vector values = batch.column(column);
    for (int row = 0; row < batch.size(); row++) {
      try {
        if (!values.isNull(row)) {
          checkOfRow.accept(row);
        }
      } catch (ValueException e) {
        faults = faults == null ? new ValueException[batch.size()] : faults;
        faults[row] = faults[row] == null ? e.in(batch.schema().column(column)) : faults[row];
      }
    }
  }

  /** Rejects the rows that failed a check, and returns the others. */
  public Batch apply(Rejects rejects) {
    if (faults == null) {
      return batch;
    }
    int[] good = new int[batch.size()];
    int count = 0;
    for (int row = 0; row < good.length; row++) {
      ValueException fault = faults[row];
      if (fault == null) {
        good[count++] = row;
      } else {
        rejects.reject(batch, row, fault.code(), fault.getMessage());
      }
    }
    return batch.select(good, count);
  }
}
