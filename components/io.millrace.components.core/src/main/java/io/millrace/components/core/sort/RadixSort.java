package io.millrace.components.core.sort;

/** Sorts words, and row numbers along with them, by their leading bits first. It is stable. */
final class RadixSort {
  private static final int LONGEST_INSERTION = 24;

  /** More buckets than this would not stay in the processor's nearest cache. */
  private static final int MOST_BITS = 11;

  private final long[] words;
  private final int[] rows;
  private final long[] movedWords;
  private final int[] movedRows;

  RadixSort(long[] words, int[] rows) {
    this.words = words;
    this.rows = rows;
    movedWords = new long[words.length];
    movedRows = new int[rows.length];
  }

  void sort(int from, int to) {
    if (to - from <= LONGEST_INSERTION) {
      insertionSort(from, to);
    } else if (!isSorted(from, to)) {
      distribute(from, to);
    }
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
    int bits = Math.min(MOST_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(greatest - least) - bits);
    int[] ends = new int[(int) ((greatest - least) >>> shift) + 1];
    count(from, to, least, shift, ends);
    move(from, to, least, shift, ends);
    if (shift > 0) {
      sortBuckets(from, ends);
    }
  }

  /** Sets each bucket's end to where the bucket starts. */
  private void count(int from, int to, long least, int shift, int[] ends) {
    for (int i = from; i < to; i++) {
      ends[(int) ((words[i] - least) >>> shift)]++;
    }
    int start = from;
    for (int bucket = 0; bucket < ends.length; bucket++) {
      int size = ends[bucket];
      ends[bucket] = start;
      start += size;
    }
  }

  private void move(int from, int to, long least, int shift, int[] ends) {
    for (int i = from; i < to; i++) {
      int place = ends[(int) ((words[i] - least) >>> shift)]++;
      movedWords[place] = words[i];
      movedRows[place] = rows[i];
    }
    System.arraycopy(movedWords, from, words, from, to - from);
    System.arraycopy(movedRows, from, rows, from, to - from);
  }

  /** One insertion sort serves all the small buckets between two large ones. */
  private void sortBuckets(int from, int[] ends) {
    int unsorted = from;
    int start = from;
    for (int end : ends) {
      if (end - start > LONGEST_INSERTION) {
        insertionSort(unsorted, start);
        sort(start, end);
        unsorted = end;
      }
      start = end;
    }
    insertionSort(unsorted, start);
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
