package io.millrace.components.jdbc.sql;

import io.millrace.api.data.Batch;
import io.millrace.api.data.ValueException;
import java.util.SortedMap;
import java.util.TreeMap;

/** The rows of one batch that must be rejected, each with the first thing wrong with it. */
public final class Faults {
  private final SortedMap<Integer, ValueException> byRow = new TreeMap<>();

  public void add(int row, String column, ValueException fault) {
    byRow.putIfAbsent(
        row, new ValueException(fault.code(), "column " + column + ": " + fault.getMessage()));
  }

  public SortedMap<Integer, ValueException> byRow() {
    return byRow;
  }

  /** Returns the batch without these rows. */
  public Batch removeFrom(Batch batch) {
    if (byRow.isEmpty()) {
      return batch;
    }
    boolean[] faulty = new boolean[batch.size()];
    for (int row : byRow.keySet()) {
      faulty[row] = true;
    }
    int[] kept = new int[batch.size()];
    int count = 0;
    for (int row = 0; row < faulty.length; row++) {
      if (!faulty[row]) {
        kept[count++] = row;
      }
    }
    return batch.select(kept, count);
  }
}
