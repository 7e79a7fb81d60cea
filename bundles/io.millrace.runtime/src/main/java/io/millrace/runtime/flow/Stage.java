package io.millrace.runtime.flow;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Output;
import io.millrace.api.Splits;
import io.millrace.api.data.Batch;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Reads one set of splits on all threads, and pushes the rows as far as open links lead. */
final class Stage {
  /** How long earlier splits get to find an earlier fault, so that every run names the same one. */
  private static final long GRACE_MILLIS = 1000;

  private final Flow flow;
  private final Node origin;
  private final @Nullable Edge replayed;
  private final Splits splits;
  private final Reach reach;
  private final int threads;
  private final Sequencer sequencer;
  private final Object handOut = new Object();
  private final List<Thread> helpers = new CopyOnWriteArrayList<>();
  private long nextSplit;
  private boolean exhausted;
  private int running;
  private @Nullable ComponentFailure failure;
  private long failedSplit = Long.MAX_VALUE;
  private boolean settled;

  /**
   * Makes a stage.
   *
   * @param replayed the one link that gets the rows; null if the origin emits them on its outputs
   */
  Stage(Flow flow, Node origin, @Nullable Edge replayed, Splits splits, long firstSplit) {
    this.flow = flow;
    this.origin = origin;
    this.replayed = replayed;
    this.splits = splits;
    reach = replayed == null ? Reach.ofOutputs(origin) : Reach.ofLink(replayed);
    threads = reach.needsOneThread() ? 1 : flow.run().threads();
    sequencer = new Sequencer(firstSplit, threads);
    nextSplit = firstSplit;
  }

  Flow flow() {
    return flow;
  }

  Sequencer sequencer() {
    return sequencer;
  }

  boolean isOpen(Edge edge) {
    return reach.isOpen(edge);
  }

  boolean needsSingleRows() {
    return reach.needsSingleRows();
  }

  Node origin() {
    return origin;
  }

  double share() {
    return splits.progress();
  }

  /** Reads all splits, with the calling thread as the first lane, and returns the next number. */
  long run() {
    work();
    boolean interrupted = false;
    for (int index = 0; index < helpers.size(); ) {
      try {
        helpers.get(index).join();
        index++;
      } catch (InterruptedException e) {
        interrupted = true; // Nothing may be aborted while a lane still writes.
        stop(ComponentFailure.of(origin, "the run was interrupted"));
      }
    }
    synchronized (this) {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
      if (failure != null) {
        throw failure;
      }
    }
    synchronized (handOut) {
      return nextSplit;
    }
  }

  private void work() {
    synchronized (this) {
      running++;
    }
    Lane lane = new Lane(this, origin);
    ComponentFailure fault = null;
    try {
      Outlet outlet = new Outlet(origin, lane);
      Output output = replayed == null ? outlet : new Replay(lane.inlet(replayed), lane);
      for (Splits.Split split = next(lane); split != null; split = next(lane)) {
        split.read(output);
        outlet.flushRejects();
        sequencer.finish(lane);
      }
      lane.end();
    } catch (Throwable e) {
      fault = ComponentFailure.of(origin.id(), e);
    }
    if (leave(fault, lane.split())) {
      stop(requireNonNull(fault));
    }
  }

  private Splits.@Nullable Split next(Lane lane) throws Exception {
    lane.enter(origin);
    synchronized (handOut) {
      lane.skipWait();
      lane.startSplit(nextSplit);
      lane.checkNotCancelled();
      if (exhausted) {
        return null;
      }
      exhausted = true; // Stays so if the call fails.
      Splits.Split split = splits.next();
      if (split != null) {
        exhausted = false;
        nextSplit++;
        addHelper();
      }
      return split;
    }
  }

  /** Threads start one for each split, so a small input pays for few. */
  private void addHelper() {
    if (helpers.size() + 1 < threads) {
      Thread helper =
          new Thread("millrace-" + origin.id() + "-" + (helpers.size() + 1)) {
            @Override
            public void run() {
              work();
            }
          };
      helper.setDaemon(true);
      helper.start();
      helpers.add(helper);
    }
  }

  /** Records a lane's end, and returns whether it is the one to stop the others. */
  private synchronized boolean leave(@Nullable ComponentFailure fault, long split) {
    running--;
    notifyAll();
    if (fault == null || settled || split >= failedSplit || sequencer.isCancelled(split)) {
      return false;
    }
    if (fault.reason() instanceof Sequencer.Cancelled) {
      return false;
    }
    failure = fault;
    failedSplit = split;
    sequencer.cancelFrom(split);
    long deadline = System.nanoTime() + GRACE_MILLIS * 1_000_000;
    try {
      while (running > 0 && System.nanoTime() < deadline) {
        wait(GRACE_MILLIS / 10);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return running > 0;
  }

  /** Ends every lane as soon as it can be. The reason counts only if none has failed before. */
  void stop(ComponentFailure reason) {
    synchronized (this) {
      settled = true;
      failure = failure == null ? reason : failure;
    }
    sequencer.cancelFrom(0);
    flow.cancelBlockedCalls();
  }

  /** Feeds held rows into their link. */
  private record Replay(Inlet inlet, Lane lane) implements Output {
    @Override
    public void emit(String output, Batch batch) {
      lane.checkNotCancelled();
      inlet.accept(batch);
    }

    @Override
    public boolean isLinked(String output) {
      return true;
    }

    @Override
    public void reject(Batch batch, int row, String code, String message) {
      throw new UnsupportedOperationException("held rows were accepted before");
    }

    @Override
    public void rejectRecord(
        @Nullable Object[] values,
        String code,
        String message,
        String record,
        String source,
        long line) {
      throw new UnsupportedOperationException("held rows were accepted before");
    }
  }
}
