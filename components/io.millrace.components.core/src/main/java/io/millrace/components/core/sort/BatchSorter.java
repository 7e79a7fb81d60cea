package io.millrace.components.core.sort;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the order of rows that are in memory. All are sorted by the first word of the key, and only
 * those that tie are looked at again for the next. One thread may use it for batch after batch.
 */
final class BatchSorter {
  /** The heap that it takes for each row. */
  static final int BYTES_PER_ROW = 2 * (Long.BYTES + Integer.BYTES);

  private final List<KeyPart> parts;
  private final long[] words;
  private final int[] rows;
  private final RadixSort radix;

  BatchSorter(RowOrder order, int capacity) {
    parts = order.parts();
    words = new long[capacity];
    rows = new int[capacity];
    radix = new RadixSort(words, rows);
  }

  int capacity() {
    return rows.length;
  }

  /** Returns the row numbers in order, in an array that the next call writes over. */
  int[] sort(Batch batch) {
    Arrays.setAll(rows, row -> row);
    IntStack ties = new IntStack();
    if (batch.size() > 1) {
      push(ties, 0, batch.size(), 0);
    }
    for (KeyPart part : parts) {
      Vector values = part.values(batch);
      if (!part.isConstant(values)) {
        ties = breakTies(part, values, ties);
      }
    }
    return rows;
  }

  /**
   * Sorts stretches of tied rows by one more part, and returns the ties that are left. A stretch is
   * three numbers: from, to, and how many of the part's bytes its rows share.
   */
  private IntStack breakTies(KeyPart part, Vector values, IntStack ties) {
    IntStack left = new IntStack();
    while (!ties.isEmpty()) {
      int offset = ties.pop();
      int to = ties.pop();
      int from = ties.pop();
      loadWords(part, values, from, to, offset);
      radix.sort(from, to);
      if (words[from] == words[to - 1] && part.continuesAfter(words[from])) {
        push(ties, from, to, sharedBytes(values, from, to, offset));
      } else {
        findTies(part, from, to, offset, ties, left);
      }
    }
    return left;
  }

  private void loadWords(KeyPart part, Vector values, int from, int to, int offset) {
    for (int i = from; i < to; i++) {
      words[i] = part.word(values, rows[i], offset);
    }
  }

  private void findTies(
      KeyPart part, int from, int to, int offset, IntStack longer, IntStack ended) {
    int start = from;
    for (int end = from + 1; end <= to; end++) {
      if (end == to || words[end] != words[start]) {
        if (end - start > 1) {
          boolean continues = part.continuesAfter(words[start]);
          push(
              continues ? longer : ended,
              start,
              end,
              continues ? offset + KeyPart.BYTES_PER_WORD : 0);
        }
        start = end;
      }
    }
  }

  /** Values that agree on a whole word often agree on much more, as URLs and paths do. */
  private int sharedBytes(Vector values, int from, int to, int offset) {
    int known = offset + KeyPart.BYTES_PER_WORD;
    int shared = Integer.MAX_VALUE;
    for (int i = from + 1; i < to && shared > known; i++) {
      shared = KeyPart.sharedBytes(values, rows[from], values, rows[i], known, shared);
    }
    return shared;
  }

  private static void push(IntStack stretches, int from, int to, int offset) {
    stretches.push(from);
    stretches.push(to);
    stretches.push(offset);
  }
}
