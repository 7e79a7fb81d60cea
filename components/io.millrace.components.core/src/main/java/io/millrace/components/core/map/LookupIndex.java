package io.millrace.components.core.map;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Vector;
import io.millrace.components.core.keys.KeyTable;
import io.millrace.components.core.keys.Keys;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Lookup rows in memory, found by their keys. Many threads may search it at once. */
final class LookupIndex {
  private static final int FEWEST_PIECE_ROWS = 16;

  private final LookupTable table;
  private final int rowCount;
  private final KeyIds ids;
  private final MapRows.Match wanted;
  private final int pieceRows;

  /** Each key's first candidate; null if every key's id is its only row. */
  private final int @Nullable [] firsts;

  /** Each row's next candidate; null if no key has several. */
  private final int @Nullable [] nexts;

  LookupIndex(Batch rows, LookupPlan lookup, StoredColumns stored) {
    table = LookupTable.coded(rows, stored.keyIndexes().length);
    rowCount = rows.size();
    wanted = lookup.candidates();
    int[] idOfRow = new int[rowCount];
    ids = KeyIds.of(rows, lookup.keyTypes(), stored.keyIndexes(), idOfRow);
    int[] heads = new int[ids.count()];
    int distinct = link(idOfRow, heads);
    firsts = distinct == rowCount && ids.areInOrderOfRows() ? null : heads;
    boolean several = wanted == MapRows.Match.ALL || wanted == MapRows.Match.UNIQUE;
    nexts = distinct < rowCount && several ? idOfRow : null;
    long rowBytes = rows.bytes() / Math.max(1, rowCount) + 1;
    pieceRows = (int) Math.max(FEWEST_PIECE_ROWS, Batch.TARGET_BYTES / rowBytes);
  }

  /** The heap that rows take while they are copied into one table and indexed. */
  static long bytesToBuild(Batch rows, LookupPlan lookup) {
    long keyBytes = KeyTable.bytesPerKey(lookup.keyTypes()) + 2 * Integer.BYTES;
    return 3 * rows.bytes() + keyBytes * rows.size();
  }

  /**
   * Finds each key's first candidate, and replaces each row's id with the key's next row.
   *
   * @return the number of different keys
   */
  private int link(int[] idOfRow, int[] heads) {
    Arrays.fill(heads, Candidates.NONE);
    int distinct = 0;
    for (int row = idOfRow.length - 1; row >= 0; row--) {
      int id = idOfRow[row];
      idOfRow[row] = heads[id];
      distinct += heads[id] == Candidates.NONE ? 1 : 0;
      if (wanted != MapRows.Match.LAST || heads[id] == Candidates.NONE) {
        heads[id] = row;
      }
    }
    return distinct;
  }

  /** Whether a row can be joined to several of these. */
  boolean fansOut() {
    return nexts != null && wanted == MapRows.Match.ALL;
  }

  long bytes() {
    return table.bytes() + ids.bytes() + Integer.BYTES * ((long) ids.count() + rowCount);
  }

  /**
   * Finds the candidates for some keys.
   *
   * @param keys where this thread hashes them
   */
  Candidates search(Vector[] values, int size, boolean @Nullable [] hopeless, Keys keys) {
    int[] found = ids.find(values, size, keys);
    if (firsts != null) {
      for (int row = 0; row < size; row++) {
        found[row] = found[row] == KeyTable.ABSENT ? Candidates.NONE : firsts[found[row]];
      }
    }
    for (int row = 0; hopeless != null && row < size; row++) {
      found[row] = hopeless[row] ? Candidates.NONE : found[row];
    }
    return new Chains(found);
  }

  /** Follows each row's chain of candidates. */
  private final class Chains extends Candidates {
    private final int[] heads;
    private int row;
    private int taken;

    Chains(int[] heads) {
      super(LookupIndex.this.table);
      this.heads = heads;
    }

    @Override
    boolean advance() {
      int remaining = heads.length - row;
      long most = nexts == null ? remaining : (long) remaining * rowCount;
      int capacity =
          (int) Math.min(most, Math.min(pieceRows, Math.max(remaining, Batch.TARGET_ROWS)));
      rows = new int[capacity];
      if (nexts == null) {
        matches = capacity == heads.length ? heads : Arrays.copyOfRange(heads, row, row + capacity);
        for (int i = 0; i < capacity; i++) {
          rows[i] = row + i;
        }
        count = capacity;
        row += capacity;
      } else {
        matches = new int[capacity];
        follow(nexts);
      }
      return row < heads.length;
    }

    private void follow(int[] chain) {
      for (count = 0; count < rows.length && row < heads.length; count++) {
        int match = heads[row];
        rows[count] = row;
        matches[count] = match;
        // Two candidates are enough to show that a match is not unique.
        boolean enough = ++taken == 2 && wanted == MapRows.Match.UNIQUE;
        if (match == NONE || chain[match] == NONE || enough) {
          row++;
          taken = 0;
        } else {
          heads[row] = chain[match];
        }
      }
    }
  }
}
