package io.millrace.components.core.keys;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import java.io.IOException;
import java.util.List;

/** Rows on disk, parted by their keys' hash so that equal keys meet in one run. */
public final class Partitions {
  /** How many times a partition can be parted again before the hash is used up. */
  public static final int LEVELS = 4;

  /** The most runs, which is what one level's eight bits of hash can tell apart. */
  public static final int MOST_RUNS = 256;

  private final List<Run> runs;
  private final int shift;

  /**
   * Creates empty partitions.
   *
   * @param count a power of two up to {@link #MOST_RUNS}
   * @param level 0, or one more than that of the partition whose rows are parted again
   */
  public Partitions(Scratch scratch, Schema schema, int count, int level) throws IOException {
    runs = scratch.runs(schema, count);
    shift = Integer.SIZE + Byte.SIZE * level;
  }

  /** Adds rows with their keys. Many threads may do so at once. */
  public void add(Batch rows, Keys keys) throws IOException {
    if (rows.size() == 0) {
      return;
    }
    int[] starts = new int[runs.size() + 1];
    for (int row = 0; row < rows.size(); row++) {
      starts[partitionOf(keys, row)]++;
    }
    for (int partition = 1; partition < starts.length; partition++) {
      starts[partition] += starts[partition - 1];
    }
    int[] order = new int[rows.size()];
    for (int row = rows.size() - 1; row >= 0; row--) {
      order[--starts[partitionOf(keys, row)]] = row;
    }
    Batch parted = rows.select(order, order.length);
    long rowBytes = parted.bytes() / parted.size() + 1;
    for (int partition = 0; partition < runs.size(); partition++) {
      runs.get(partition).add(parted, starts[partition], starts[partition + 1], rowBytes);
    }
  }

  /** Ends the runs, and returns them for reading. */
  public List<Run> end() throws IOException {
    for (Run run : runs) {
      run.end();
    }
    return runs;
  }

  private int partitionOf(Keys keys, int row) {
    return (int) (keys.hash(row) >>> shift) & (runs.size() - 1);
  }
}
