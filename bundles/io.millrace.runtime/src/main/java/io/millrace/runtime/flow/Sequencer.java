package io.millrace.runtime.flow;

import io.millrace.api.JobException;
import io.millrace.api.data.Batch;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs what needs the input's order, such as writing, while splits are read in any order.
 *
 * <p>The thread with the lowest unfinished split, the head, runs its tasks at once and never waits.
 * The others queue theirs, and wait when too much is queued. A thread that finishes the head also
 * runs the queues of the finished splits that follow it.
 */
final class Sequencer {
  /** A step for one batch. */
  abstract static class Task {
    private final Node node;
    private final long bytes;

    Task(Node node, Batch batch) {
      this.node = node;
      bytes = batch.bytes();
    }

    abstract void run() throws Exception;
  }

  /** Unwinds a thread whose split no longer matters. */
  static final class Cancelled extends RuntimeException {
    Cancelled() {
      super("cancelled", null, false, false);
    }
  }

  private static final class Queue {
    final Deque<Task> tasks = new ArrayDeque<>();
    boolean finished;
  }

  private final long mostBytes = Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 16);
  private final int mostSplits;
  private final Map<Long, Queue> queues = new HashMap<>();
  private long head;
  private long queuedBytes;
  private int splitsWithTasks;
  private volatile long firstCancelled = Long.MAX_VALUE;

  Sequencer(long firstSplit, int threads) {
    head = firstSplit;
    mostSplits = 2 * threads + 2;
  }

  void submit(Lane lane, Task task) {
    Node caller = lane.enter(task.node);
    if (enqueue(lane, task)) {
      drain(lane, lane.split());
    }
    lane.enter(caller);
  }

  /** Returns whether the lane is at the head. */
  private synchronized boolean enqueue(Lane lane, Task task) {
    Queue queue = queue(lane.split());
    splitsWithTasks += queue.tasks.isEmpty() ? 1 : 0;
    queue.tasks.add(task);
    queuedBytes += task.bytes;
    // The count matters too, since even a few rows can keep their reader's whole buffer alive.
    while (lane.split() != head && (queuedBytes > mostBytes || splitsWithTasks > mostSplits)) {
      checkNotCancelled(lane.split());
      try {
        wait();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new JobException("the run was interrupted", e);
      }
      lane.skipWait();
    }
    return lane.split() == head;
  }

  /** Called when a lane has read its split to the end. */
  void finish(Lane lane) {
    boolean atHead;
    synchronized (this) {
      queue(lane.split()).finished = true;
      atHead = lane.split() == head;
    }
    for (long split = lane.split(); atHead; split++) {
      drain(lane, split);
      atHead = passHead();
    }
  }

  /** Moves the head on, and returns whether its new split has no thread of its own any more. */
  private synchronized boolean passHead() {
    queues.remove(head++);
    notifyAll();
    Queue next = queues.get(head);
    return next != null && next.finished;
  }

  private void drain(Lane lane, long split) {
    for (Task task = take(split); task != null; task = take(split)) {
      Node caller = lane.enter(task.node);
      try {
        task.run();
      } catch (Throwable e) {
        throw ComponentFailure.of(task.node.id(), e);
      }
      lane.enter(caller);
    }
  }

  private synchronized @Nullable Task take(long split) {
    checkNotCancelled(split);
    Deque<Task> tasks = queue(split).tasks;
    Task task = tasks.poll();
    if (task != null) {
      splitsWithTasks -= tasks.isEmpty() ? 1 : 0;
      queuedBytes -= task.bytes;
      notifyAll();
    }
    return task;
  }

  private Queue queue(long split) {
    Queue queue = queues.get(split);
    if (queue == null) {
      queue = new Queue();
      queues.put(split, queue);
    }
    return queue;
  }

  /** Gives up a split and all after it. */
  synchronized void cancelFrom(long split) {
    firstCancelled = Math.min(firstCancelled, split);
    notifyAll();
  }

  boolean isCancelled(long split) {
    return split >= firstCancelled;
  }

  void checkNotCancelled(long split) {
    if (isCancelled(split)) {
      throw new Cancelled();
    }
  }
}
