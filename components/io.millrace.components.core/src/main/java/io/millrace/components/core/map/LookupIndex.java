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

  private final Batch table;
  private final KeyTable ids;
  private final MapRows.Match wanted;
  private final int pieceRows;

  /** Each key's first candidate; null if no key is repeated, and ids are thus rows. */
  private final int @Nullable [] firsts;

  /** Each row's next candidate; null if no key has several. */
  private final int @Nullable [] nexts;

  LookupIndex(Batch table, LookupPlan lookup, StoredColumns stored) {
    this.table = table;
    wanted = lookup.candidates();
    ids = new KeyTable(lookup.keyTypes());
    Keys keys = new Keys(lookup.keyTypes());
    int[] idOfRow = new int[table.size()];
    for (int from = 0; from < table.size(); from += Batch.TARGET_ROWS) {
      Batch some = table.slice(from, Math.min(table.size(), from + Batch.TARGET_ROWS));
      System.arraycopy(
          ids.add(keys.load(some, stored.keyIndexes())), 0, idOfRow, from, some.size());
    }
    boolean repeats = ids.size() < table.size();
    firsts = repeats ? link(idOfRow) : null;
    nexts =
        repeats && (wanted == MapRows.Match.ALL || wanted == MapRows.Match.UNIQUE) ? idOfRow : null;
    long rowBytes = table.bytes() / Math.max(1, table.size()) + 1;
    pieceRows = (int) Math.max(FEWEST_PIECE_ROWS, Batch.TARGET_BYTES / rowBytes);
  }

  /** The heap that rows take while they are copied into one table and indexed. */
  static long bytesToBuild(Batch rows, LookupPlan lookup) {
    long keyBytes = KeyTable.bytesPerKey(lookup.keyTypes()) + 2 * Integer.BYTES;
    return 3 * rows.bytes() + keyBytes * rows.size();
  }

  /** Returns each key's first candidate, and replaces each row's id with the key's next row. */
  private int[] link(int[] idOfRow) {
    int[] heads = new int[ids.size()];
    Arrays.fill(heads, Candidates.NONE);
    for (int row = idOfRow.length - 1; row >= 0; row--) {
      int id = idOfRow[row];
      idOfRow[row] = heads[id];
      if (wanted != MapRows.Match.LAST || heads[id] == Candidates.NONE) {
        heads[id] = row;
      }
    }
    return heads;
  }

  long bytes() {
    return table.bytes() + ids.bytes() + 2L * Integer.BYTES * table.size();
  }

  /**
   * Finds the candidates for some keys.
   *
   * @param keys where this thread hashes them
   */
  Candidates search(Vector[] values, int size, boolean @Nullable [] hopeless, Keys keys) {
    int[] found = ids.find(keys.load(values, size));
    if (firsts != null || hopeless != null) {
      for (int row = 0; row < size; row++) {
        if (found[row] == KeyTable.ABSENT || (hopeless != null && hopeless[row])) {
          found[row] = Candidates.NONE;
        } else if (firsts != null) {
          found[row] = firsts[found[row]];
        }
      }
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
      long most = nexts == null ? remaining : (long) remaining * table.size();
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
