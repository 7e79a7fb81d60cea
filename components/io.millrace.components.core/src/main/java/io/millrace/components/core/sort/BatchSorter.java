package io.millrace.components.core.sort;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Vector;
import java.util.Arrays;
import java.util.BitSet;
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

  /** Rows whose bytes tie so far, as from, to and offset. Recursion could run out of stack. */
  private int[] pending = new int[48];

  private int pendingSize;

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
    int size = batch.size();
    for (int row = 0; row < size; row++) {
      rows[row] = row;
    }
    BitSet tiedWithNext = new BitSet(size);
    tiedWithNext.set(0, Math.max(0, size - 1));
    for (KeyPart part : parts) {
      Vector values = part.values(batch);
      if (!part.isConstant(values)) {
        tiedWithNext = breakTies(part, values, tiedWithNext);
      }
    }
    return rows;
  }

  /** Sorts each stretch of tied rows by one more part, and returns the ties that are left. */
  private BitSet breakTies(KeyPart part, Vector values, BitSet ties) {
    BitSet left = new BitSet(ties.length());
    for (int from = ties.nextSetBit(0); from >= 0; ) {
      int to = ties.nextClearBit(from) + 1;
      sortByWord(part, values, from, to, 0, left);
      while (pendingSize > 0) {
        int at = pendingSize -= 3;
        sortByWord(part, values, pending[at], pending[at + 1], pending[at + 2], left);
      }
      from = ties.nextSetBit(to);
    }
    return left;
  }

  private void sortByWord(KeyPart part, Vector values, int from, int to, int offset, BitSet ties) {
    loadWords(part, values, from, to, offset);
    radix.sort(from, to);
    for (int start = from; start < to; ) {
      int end = endOfTie(start, to);
      if (end - start > 1 && part.continuesAfter(words[start])) {
        int next = offset + KeyPart.BYTES_PER_WORD;
        push(start, end, end - start == to - from ? sharedBytes(values, from, to, next) : next);
      } else if (end - start > 1) {
        ties.set(start, end - 1);
      }
      start = end;
    }
  }

  private void loadWords(KeyPart part, Vector values, int from, int to, int offset) {
    for (int i = from; i < to; i++) {
      words[i] = part.word(values, rows[i], offset);
    }
  }

  private int endOfTie(int start, int to) {
    int end = start + 1;
    while (end < to && words[end] == words[start]) {
      end++;
    }
    return end;
  }

  /** Values that agree on a whole word often agree on much more, as URLs and paths do. */
  private int sharedBytes(Vector values, int from, int to, int offset) {
    int shared = Integer.MAX_VALUE;
    for (int i = from + 1; i < to && shared > offset; i++) {
      shared = KeyPart.sharedBytes(values, rows[from], values, rows[i], offset, shared);
    }
    return shared;
  }

  private void push(int from, int to, int offset) {
    if (pendingSize == pending.length) {
      pending = Arrays.copyOf(pending, 2 * pendingSize);
    }
    pending[pendingSize++] = from;
    pending[pendingSize++] = to;
    pending[pendingSize++] = offset;
  }
}
