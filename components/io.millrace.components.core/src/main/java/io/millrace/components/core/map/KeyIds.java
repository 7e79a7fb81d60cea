package io.millrace.components.core.map;

import io.millrace.api.data.Batch;
import io.millrace.api.data.DataType;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Vector;
import io.millrace.components.core.keys.KeyTable;
import io.millrace.components.core.keys.Keys;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each key of a lookup a small number. */
sealed interface KeyIds {
  /** Numbers the keys of the rows, and writes each row's id into an array. */
  static KeyIds of(Batch rows, List<DataType> types, int[] columns, int[] idOfRow) {
    if (columns.length == 1
        && !types.get(0).kind().isFloatingPoint()
        && rows.column(columns[0]) instanceof LongVector values) {
      Dense dense = Dense.of(values);
      if (dense != null) {
        dense.number(values, idOfRow);
        return dense;
      }
    }
    KeyTable table = new KeyTable(types);
    table.expect(Math.min(rows.size(), Hashed.MOST_EXPECTED));
    Keys keys = new Keys(types);
    for (int from = 0; from < rows.size(); from += Batch.TARGET_ROWS) {
      Batch some = rows.slice(from, Math.min(rows.size(), from + Batch.TARGET_ROWS));
      System.arraycopy(table.add(keys.load(some, columns)), 0, idOfRow, from, some.size());
    }
    return new Hashed(table);
  }

  /** One more than the greatest id. */
  int count();

  /** Whether the ids count the keys as they first appear. */
  boolean areInOrderOfRows();

  /** Returns each value's id, or {@link KeyTable#ABSENT}. An id need not belong to any row. */
  int[] find(Vector[] values, int size, Keys keys);

  long bytes();

  /** Any keys. */
  record Hashed(KeyTable table) implements KeyIds {
    /** Most lookups have a key for each row, but a large one with few must not pay for that. */
    private static final int MOST_EXPECTED = 1 << 18;

    @Override
    public int count() {
      return table.size();
    }

    @Override
    public boolean areInOrderOfRows() {
      return true;
    }

    @Override
    public int[] find(Vector[] values, int size, Keys keys) {
      return table.find(keys.load(values, size));
    }

    @Override
    public long bytes() {
      return table.bytes();
    }
  }

  /**
   * Whole numbers or dates that lie close together, as generated keys do. An id is the distance
   * from the least, so nothing is hashed or compared. Null has the id after the greatest.
   */
  record Dense(long least, long greatest) implements KeyIds {
    /** With this many ids for each row, an array by id is still smaller than a hash table. */
    private static final int MOST_IDS_PER_ROW = 8;

    private static @Nullable Dense of(LongVector keys) {
      long least = Long.MAX_VALUE;
      long greatest = Long.MIN_VALUE;
      long[] values = keys.values();
      boolean[] nulls = keys.nulls();
      for (int row = keys.size() - 1; row >= 0; row--) {
        if (nulls == null || !nulls[row]) {
          least = values[row] < least ? values[row] : least;
          greatest = values[row] > greatest ? values[row] : greatest;
        }
      }
      long span = greatest - least;
      boolean close =
          least <= greatest && span >= 0 && span < (long) MOST_IDS_PER_ROW * keys.size();
      return close ? new Dense(least, greatest) : null;
    }

    @Override
    public int count() {
      return (int) (greatest - least) + 2;
    }

    @Override
    public boolean areInOrderOfRows() {
      return false;
    }

    @Override
    public int[] find(Vector[] values, int size, Keys keys) {
      int[] ids = new int[size];
      number((LongVector) values[0], ids);
      return ids;
    }

    private void number(LongVector keys, int[] ids) {
      long[] values = keys.values();
      for (int row = 0; row < ids.length; row++) {
        long value = values[row];
        ids[row] = value >= least && value <= greatest ? (int) (value - least) : KeyTable.ABSENT;
      }
      boolean[] nulls = keys.nulls();
      for (int row = 0; nulls != null && row < ids.length; row++) {
        ids[row] = nulls[row] ? count() - 1 : ids[row];
      }
    }

    @Override
    public long bytes() {
      return 0;
    }
  }
}
