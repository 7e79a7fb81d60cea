package io.millrace.runtime.flow;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Schema;
import io.millrace.runtime.engine.Workers;
import io.millrace.runtime.spill.Frames;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * Gathers a task's rows into frames for each target of a shuffle. A target gets the rows of lower
 * partitions first, and each partition's in the order in which they were dealt.
 */
final class Dealer {
  private static final int FRAME_BITS = 23;

  private final BatchBuilder[] waiting;
  private final long[] orders;
  private final Consumer<byte[]> output;
  private final long bytesPerTarget;

  Dealer(Schema schema, int targets, Workers.Site site, Consumer<byte[]> output) {
    this.output = output;
    waiting = new BatchBuilder[targets];
    orders = new long[targets];
    bytesPerTarget = Math.min(Batch.TARGET_BYTES, site.memory() / 2 / targets);
    Arrays.setAll(waiting, target -> new BatchBuilder(schema, 0));
    Arrays.fill(orders, (long) site.partition() << FRAME_BITS);
  }

  /** Stirs a hash, since the bits that a task's own tables use must stay varied within the task. */
  static long stirred(long hash) {
    return (hash * 0x9E3779B97F4A7C15L) >>> 1;
  }

  /** Deals rows by the upper halves of their {@link #stirred} hashes. */
  void dealByHash(Batch rows, IntToLongFunction stirredHash) {
    int[] targetOfRow = new int[rows.size()];
    Arrays.setAll(
        targetOfRow, row -> (int) (stirredHash.applyAsLong(row) >>> Integer.SIZE) % waiting.length);
    deal(rows, targetOfRow);
  }

  void deal(Batch rows, int[] targetOfRow) {
    int[] counts = new int[waiting.length];
    for (int row = 0; row < rows.size(); row++) {
      counts[targetOfRow[row]]++;
    }
    int[][] shares = new int[waiting.length][];
    Arrays.setAll(shares, target -> new int[counts[target]]);
    for (int row = rows.size() - 1; row >= 0; row--) {
      shares[targetOfRow[row]][--counts[targetOfRow[row]]] = row;
    }
    for (int target = 0; target < shares.length; target++) {
      if (shares[target].length > 0) {
        add(target, rows.select(shares[target], shares[target].length));
      }
    }
  }

  void add(int target, Batch rows) {
    waiting[target].addAll(rows);
    if (waiting[target].size() >= Batch.TARGET_ROWS || waiting[target].bytes() >= bytesPerTarget) {
      flush(target);
    }
  }

  private void flush(int target) {
    if (waiting[target].size() > 0) {
      long key = (long) target << Workers.ORDER_BITS | orders[target]++;
      output.accept(Frames.of(key, Frames.SHUFFLED, 0, waiting[target].build()));
    }
  }

  void end() {
    IntStream.range(0, waiting.length).forEach(this::flush);
  }
}
