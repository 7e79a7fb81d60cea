package io.millrace.components.core.sort;

import io.millrace.api.data.Batch;
import java.io.IOException;
import java.util.Arrays;

/**
 * Rows in memory and their order.
 *
 * @param order row numbers; the first {@code rows.size()} count
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
record SortedRows(Batch rows, int[] order) {
  Batch range(int from, int to) {
    return rows.select(Arrays.copyOfRange(order, from, to), to - from);
  }

  /** Adds the rows to a run, in blocks of about the same size however the rows' sizes vary. */
  void writeTo(Run run, SortSizes sizes) throws IOException {
    long target = sizes.block();
    long count = Math.max(1, target / (Long.BYTES * (long) sizes.columns()));
    for (int from = 0; from < rows.size(); ) {
      Batch block = range(from, (int) Math.min(rows.size(), from + count));
      long bytes = sizes.heapOf(block);
      if (bytes <= target + target / 2 || block.size() == 1) {
        run.add(block, bytes);
        from += block.size();
      }
      count = Math.max(1, block.size() * target / bytes);
    }
  }
}
