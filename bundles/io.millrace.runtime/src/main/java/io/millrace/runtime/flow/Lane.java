package io.millrace.runtime.flow;

import java.util.ArrayList;
import java.util.List;

/** One thread of a stage: it reads splits and pushes their rows through its own workers. */
final class Lane {
  private final Stage stage;
  private final List<Inlet> inlets = new ArrayList<>();
  private long split;
  private Node busyIn;
  private long since = System.nanoTime();

  Lane(Stage stage, Node first) {
    this.stage = stage;
    busyIn = first;
  }

  Flow flow() {
    return stage.flow();
  }

  /** The number of the split being read, counted over the whole subjob. */
  long split() {
    return split;
  }

  /** Whether each row has to go all the way before the next one starts. */
  boolean needsSingleRows() {
    return stage.needsSingleRows();
  }

  void startSplit(long number) {
    split = number;
  }

  Inlet inlet(Edge edge) {
    Inlet inlet = new Inlet(edge, this, stage.isOpen(edge));
    inlets.add(inlet);
    return inlet;
  }

  /** Charges the time from now on to another component, and returns the one charged so far. */
  Node enter(Node node) {
    long now = System.nanoTime();
    Node previous = busyIn;
    previous.tally.busyNanos().addAndGet(now - since);
    since = now;
    busyIn = node;
    return previous;
  }

  /** Charges nobody for the time since the last {@link #enter}, which was spent waiting. */
  void skipWait() {
    since = System.nanoTime();
  }

  /** Runs a task after those of all earlier rows: now, or later on whichever thread is first. */
  void inOrder(Sequencer.Task task) {
    stage.sequencer().submit(this, task);
  }

  void checkNotCancelled() {
    stage.sequencer().checkNotCancelled(split);
  }

  void end() {
    for (Inlet inlet : inlets) {
      inlet.end();
    }
    enter(busyIn);
  }
}
