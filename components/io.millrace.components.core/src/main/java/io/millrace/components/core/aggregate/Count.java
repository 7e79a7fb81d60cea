package io.millrace.components.core.aggregate;

import io.millrace.api.data.Batch;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.VectorBuilder;
import org.jspecify.annotations.Nullable;

/** Counts rows, or the values of a column that are not null. */
final class Count extends Accumulator {
  /** In place of a column: every row counts. */
  static final int ROWS = -1;

  /** In place of a column: no input row counts, only what is given to {@link #count}. */
  static final int NOTHING = -2;

  private final int column;

  Count(int column) {
    super(1, null);
    this.column = column;
  }

  @Override
  void add(int[] groups, Batch rows, long position) {
    if (column != NOTHING) {
      count(groups, column == ROWS ? null : rows.column(column).nulls());
    }
  }

  void count(int[] groups, boolean @Nullable [] skipped) {
    for (int row = 0; row < groups.length; row++) {
      if (skipped == null || !skipped[row]) {
        cells[groups[row]]++;
      }
    }
  }

  @Override
  void merge(int group, long[] otherCells, @Nullable Object otherObject) {
    cells[group] += otherCells[0];
  }

  @Override
  boolean addStored(int[] groups, DataType type, VectorBuilder.OfLongs target) {
    if (type.kind() != Kind.LONG) {
      return false;
    }
    for (int group : groups) {
      target.addStored(cells[group]);
    }
    return true;
  }

  long result(int group) {
    return cells[group];
  }
}
