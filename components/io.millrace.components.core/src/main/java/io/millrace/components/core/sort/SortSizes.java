package io.millrace.components.core.sort;

import io.millrace.api.data.Batch;

/** How a sort shares out the memory budget. */
record SortSizes(long budget, int threads, int columns) {
  private static final long KB = 1 << 10;
  private static final long MB = 1 << 20;
  private static final int WIDE_COLUMNS = 50;
  private static final int RUNS_PER_DOUBLING = 64;

  /** The objects around one column of a block, whatever its length. */
  private static final int VECTOR_BYTES = 96;

  /**
   * The rows that a thread sorts at once. Short runs stay in the processor's cache, so they grow
   * only when there would be too many to merge.
   */
  long run(int runsSoFar) {
    long wanted = forWidth(4 * MB) << Math.min(5, runsSoFar / RUNS_PER_DOUBLING);
    return Math.max(leastRun(), Math.min(wanted, budget / 4 / threads));
  }

  /** A run is this long even if other components have taken the whole budget. */
  long leastRun() {
    return 4 * block();
  }

  /** What a merge holds of each run. */
  long block() {
    return Math.max(8L * VECTOR_BYTES * columns, forWidth(Math.min(128 * KB, budget / 2048)));
  }

  long heapOf(Batch block) {
    return block.bytes() + (long) VECTOR_BYTES * columns;
  }

  /** The sorted rows that may stay on the heap. The rest is left for other components. */
  long held() {
    return budget / 2;
  }

  /** The blocks that all merges together hold. */
  long merge() {
    return budget / 4;
  }

  /** The rows that a thread takes from a merge at once. */
  long piece() {
    return Math.max(leastRun(), Math.min(forWidth(MB), budget / 16 / threads));
  }

  /** Work goes column by column, so wide rows need more bytes for each column to have enough. */
  private long forWidth(long bytes) {
    return bytes * Math.min(4, 1 + columns / WIDE_COLUMNS);
  }
}
