package io.millrace.components.core.sort;

import io.millrace.api.data.Batch;
import java.util.stream.IntStream;

/** Shares rows out among ranges of a sort's keys. Rows with equal keys fall into one range. */
final class KeyRanges {
  private KeyRanges() {}

  static Batch sorted(RowOrder order, Batch rows) {
    Batch keyed = order.addKeys(rows, 0);
    int[] sorted =
        IntStream.range(0, rows.size())
            .boxed()
            .sorted((left, right) -> order.compare(keyed, left, keyed, right))
            .mapToInt(Integer::intValue)
            .toArray();
    return rows.select(sorted, sorted.length);
  }

  static int[] of(RowOrder order, Batch rows, Batch bounds) {
    // Positions break ties, and so every row comes after a bound that it equals.
    Batch limits = order.addKeys(bounds, 0);
    Batch keyed = order.addKeys(rows, bounds.size());
    int[] ranges = new int[rows.size()];
    for (int row = 0; row < ranges.length; row++) {
      int low = 0;
      int high = bounds.size();
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (order.compare(limits, middle, keyed, row) < 0) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      ranges[row] = low;
    }
    return ranges;
  }
}
