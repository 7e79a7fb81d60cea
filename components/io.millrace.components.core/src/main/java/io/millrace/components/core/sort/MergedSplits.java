package io.millrace.components.core.sort;

import io.millrace.api.Output;
import io.millrace.api.Splits;
import io.millrace.api.data.Batch;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * The result of a sort. While there are too many runs to merge at once, its splits emit nothing and
 * merge some runs into longer ones; after that, each emits one piece of the last merge.
 */
final class MergedSplits implements Splits {
  /** Beyond this, cutting the pieces costs more than another pass. */
  private static final int MOST_RUNS = 512;

  private final RowOrder order;
  private final SortSizes sizes;
  private final RunStore store;
  private final long allowance;
  private final Deque<FutureTask<?>> waiting = new ArrayDeque<>();
  private final List<FutureTask<?>> handedOut = new ArrayList<>();
  private @Nullable Merge last;
  private long totalRows;
  private long givenRows;
  private volatile double progress;

  /** The {@code allowance} is the heap for the blocks of all runs that are being merged. */
  MergedSplits(RowOrder order, SortSizes sizes, RunStore store, long allowance) {
    this.order = order;
    this.sizes = sizes;
    this.store = store;
    this.allowance = allowance;
  }

  @Override
  public @Nullable Split next() throws Exception {
    if (last == null && waiting.isEmpty()) {
      awaitPass();
      planPass(store.takeAll());
    }
    if (last == null) {
      FutureTask<?> merge = waiting.remove();
      handedOut.add(merge);
      return output -> complete(merge);
    }
    Piece piece = last.next();
    if (piece == null) {
      return null;
    }
    givenRows += piece.size();
    progress = (double) givenRows / totalRows;
    return output -> emit(piece.sort(), output);
  }

  @Override
  public double progress() {
    return progress;
  }

  private void emit(SortedRows sorted, Output output) {
    int size = sorted.rows().size();
    long fitting = (long) size * Batch.TARGET_BYTES / sorted.rows().bytes();
    int count = (int) Math.max(1, Math.min(Batch.TARGET_ROWS, fitting));
    for (int from = 0; from < size; from += count) {
      output.emit(order.dropKeys(sorted.range(from, Math.min(size, from + count))));
    }
  }

  private void awaitPass() throws Exception {
    for (FutureTask<?> merge : handedOut) {
      complete(merge);
    }
    handedOut.clear();
  }

  /** Does the merge here unless a thread has started it, so nobody waits for a split not read. */
  private static void complete(FutureTask<?> merge) throws Exception {
    merge.run();
    try {
      merge.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof Exception cause ? cause : e;
    }
  }

  /** Plans to merge the shortest runs, and no more of them than it takes for the rest to fit. */
  private void planPass(List<Run> runs) throws IOException {
    long excess = -allowance;
    for (Run run : runs) {
      excess += weight(run);
    }
    if (excess <= 0 || runs.size() <= 2) {
      for (Run run : runs) {
        totalRows += run.rows();
      }
      last = new Merge(runs, order, sizes);
      return;
    }
    runs.sort(Comparator.comparingLong(Run::rows));
    Deque<Run> left = new ArrayDeque<>(runs);
    long share = Math.min(allowance, 2 * excess) / sizes.threads();
    while (excess > 0 && left.size() > 1) {
      List<Run> group = new ArrayList<>();
      long total = 0;
      long heaviest = 0;
      while (!left.isEmpty() && (group.size() < 2 || total + weight(left.element()) <= share)) {
        long weight = weight(left.element());
        total += weight;
        heaviest = Math.max(heaviest, weight);
        group.add(left.remove());
      }
      excess -= total - heaviest;
      waiting.add(new FutureTask<>(() -> store.add(merge(group))));
    }
    left.forEach(store::add);
  }

  private long weight(Run run) {
    return Math.max(run.largestBlock(), allowance / MOST_RUNS);
  }

  private Run merge(List<Run> group) throws IOException {
    Run merged = store.newRunOnDisk();
    Merge merge = new Merge(group, order, sizes);
    for (Piece piece = merge.next(); piece != null; piece = merge.next()) {
      piece.sort().writeTo(merged, sizes);
    }
    return merged;
  }
}
