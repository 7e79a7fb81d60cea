package io.millrace.components.jdbc.write;

import io.millrace.api.JobException;
import io.millrace.api.data.Batch;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.concurrent.TimeUnit;

/**
 * A chunk's batches on their way from the job to a loader, which may start before the last has
 * come. The job then keeps just ahead of the database, so that rows are sent while they are in the
 * cache, and few outlive a garbage collection.
 */
final class Inflow implements Iterator<Batch> {
  private static final int MOST_ROWS_AHEAD = 8 * Batch.TARGET_ROWS;

  /** A load that waited longer for its rows could meet a server's timeout. */
  private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  private final Deque<Batch> waiting = new ArrayDeque<>();
  private long waitingRows;
  private long waitedNanos;
  private boolean paced;
  private boolean ended;

  /** From now on the job waits for the loader when it is far ahead. */
  synchronized void pace() {
    paced = true;
  }

  /** Adds a batch, unless the inflow has ended. */
  synchronized boolean offer(Batch batch) {
    while (paced && !ended && waitingRows >= MOST_ROWS_AHEAD) {
      await(Long.MAX_VALUE);
    }
    if (!ended) {
      waiting.add(batch);
      waitingRows += batch.size();
      notifyAll();
    }
    return !ended;
  }

  synchronized void end() {
    ended = true;
    notifyAll();
  }

  /** Lets the job add the rest without waiting for a loader, and waits until it has. */
  synchronized void awaitEnd() {
    paced = false;
    notifyAll();
    while (!ended) {
      await(Long.MAX_VALUE);
    }
  }

  /** Ends the inflow early if the job is too slow for the database. */
  @Override
  public synchronized boolean hasNext() {
    while (waiting.isEmpty() && !ended) {
      long start = System.nanoTime();
      await(PATIENCE_NANOS - waitedNanos);
      waitedNanos += System.nanoTime() - start;
      ended |= waitedNanos >= PATIENCE_NANOS;
    }
    return !waiting.isEmpty();
  }

  @Override
  public synchronized Batch next() {
    Batch batch = waiting.remove();
    waitingRows -= batch.size();
    if (waitingRows <= MOST_ROWS_AHEAD / 2) {
      notifyAll();
    }
    return batch;
  }

  private void await(long nanos) {
    try {
      TimeUnit.NANOSECONDS.timedWait(this, nanos);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new JobException("the run was interrupted", e);
    }
  }
}
