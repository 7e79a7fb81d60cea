package io.millrace.components.core.sort;

import java.util.Arrays;

/** Sorts words, and row numbers along with them, by their leading bits first. It is stable. */
final class RadixSort {
  private static final int LONGEST_INSERTION = 12;

  /** More buckets than this would not stay in the processor's nearest cache. */
  private static final int MOST_BITS = 12;

  private final long[] words;
  private final int[] rows;
  private final long[] movedWords;
  private final int[] movedRows;
  private final int[] ends = new int[1 << MOST_BITS];

  /** The buckets still to sort, as from and to. */
  private final IntStack pending = new IntStack();

  RadixSort(long[] words, int[] rows) {
    this.words = words;
    this.rows = rows;
    movedWords = new long[words.length];
    movedRows = new int[rows.length];
  }

  /** Leaves small buckets unsorted until the end, when one insertion sort serves them all. */
  void sort(int from, int to) {
    if (to - from > LONGEST_INSERTION && !isSorted(from, to)) {
      pending.push(from);
      pending.push(to);
      while (!pending.isEmpty()) {
        int end = pending.pop();
        distribute(pending.pop(), end);
      }
    }
    insertionSort(from, to);
  }

  private boolean isSorted(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      if (words[i] < words[i - 1]) {
        return false;
      }
    }
    return true;
  }

  /** The buckets span only the words that occur, so bits that all of them share cost nothing. */
  private void distribute(int from, int to) {
    long least = words[from];
    long greatest = least;
    for (int i = from + 1; i < to; i++) {
      least = Math.min(least, words[i]);
      greatest = Math.max(greatest, words[i]);
    }
    if (least == greatest) {
      return;
    }
    int bits = Math.min(MOST_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(greatest - least) - bits);
    int buckets = (int) ((greatest - least) >>> shift) + 1;
    Arrays.fill(ends, 0, buckets, 0);
    count(from, to, least, shift);
    layOut(from, buckets, shift > 0 ? LONGEST_INSERTION : Integer.MAX_VALUE);
    move(from, to, least, shift);
  }

  private void count(int from, int to, long least, int shift) {
    for (int i = from; i < to; i++) {
      ends[(int) ((words[i] - least) >>> shift)]++;
    }
  }

  /** Turns each bucket's size into its start, and notes those that need another pass. */
  private void layOut(int from, int buckets, int largestFinished) {
    int start = from;
    for (int bucket = 0; bucket < buckets; bucket++) {
      int size = ends[bucket];
      ends[bucket] = start;
      if (size > largestFinished) {
        pending.push(start);
        pending.push(start + size);
      }
      start += size;
    }
  }

  private void move(int from, int to, long least, int shift) {
    for (int i = from; i < to; i++) {
      int place = ends[(int) ((words[i] - least) >>> shift)]++;
      movedWords[place] = words[i];
      movedRows[place] = rows[i];
    }
    System.arraycopy(movedWords, from, words, from, to - from);
    System.arraycopy(movedRows, from, rows, from, to - from);
  }

  private void insertionSort(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long word = words[i];
      int row = rows[i];
      int place = i;
      for (; place > from && words[place - 1] > word; place--) {
        words[place] = words[place - 1];
        rows[place] = rows[place - 1];
      }
      words[place] = word;
      rows[place] = row;
    }
  }
}
