package io.millrace.components.core.keys;

/** Orders things by their positions in the input. */
public final class Positions {
  private static final int DIGIT_BITS = 11;
  private static final int DIGIT_MASK = (1 << DIGIT_BITS) - 1;

  /** Up to this many, clearing a radix sort's counters would be most of its work. */
  private static final int LONGEST_INSERTION = 128;

  private Positions() {}

  /** Returns the indexes of the first {@code count} positions, from the least to the greatest. */
  public static int[] order(long[] positions, int count) {
    int[] order = new int[count];
    long varying = 0;
    boolean sorted = true;
    for (int i = 0; i < count; i++) {
      order[i] = i;
      varying |= positions[i] ^ positions[0];
      sorted &= i == 0 || positions[i - 1] <= positions[i];
    }
    if (sorted) {
      return order;
    }
    if (count <= LONGEST_INSERTION) {
      return byInsertion(positions, order);
    }
    // A radix sort that passes over the bits which all positions share.
    int[] spare = new int[count];
    while (varying != 0) {
      int shift = Long.numberOfTrailingZeros(varying);
      varying &= ~((long) DIGIT_MASK << shift);
      sortByDigit(positions, shift, order, spare);
      int[] result = spare;
      spare = order;
      order = result;
    }
    return order;
  }

  private static int[] byInsertion(long[] positions, int[] order) {
    for (int index = 1; index < order.length; index++) {
      int place = index;
      for (; place > 0 && positions[order[place - 1]] > positions[index]; place--) {
        order[place] = order[place - 1];
      }
      order[place] = index;
    }
    return order;
  }

  private static void sortByDigit(long[] positions, int shift, int[] from, int[] to) {
    int[] starts = new int[DIGIT_MASK + 2];
    for (int i = 0; i < from.length; i++) {
      starts[((int) (positions[i] >>> shift) & DIGIT_MASK) + 1]++;
    }
    for (int digit = 1; digit < starts.length; digit++) {
      starts[digit] += starts[digit - 1];
    }
    for (int index : from) {
      to[starts[(int) (positions[index] >>> shift) & DIGIT_MASK]++] = index;
    }
  }
}
