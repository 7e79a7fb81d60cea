package io.millrace.runtime.flow;

import io.millrace.api.Splits;
import io.millrace.api.Transform;
import io.millrace.runtime.state.Tally;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A component of a running subjob: its links, its counts, and how far it has come. */
abstract sealed class Node permits SourceNode, TransformNode, SinkNode, RemoteNode {
  final Planned<?> planned;
  final NodeContext context;
  final Tally tally;

  /** The links that bring rows, in the order in which they are taken: lookups first. */
  final List<Edge> inputs = new ArrayList<>();

  final Map<String, List<Edge>> outputs = new LinkedHashMap<>();
  final AtomicLong rowsIn = new AtomicLong();
  final AtomicLong rowsRejected = new AtomicLong();

  private final AtomicLong rowsCounter;
  private int inputsEnded;
  private boolean inputHasEnded;
  private boolean done;
  private @Nullable Splits remaining;

  Node(Planned<?> planned, Flow flow) {
    this.planned = planned;
    tally = flow.run().tally(planned.step().id());
    rowsCounter = tally.counter(Tally.ROWS);
    context = new NodeContext(planned, flow);
  }

  final String id() {
    return planned.step().id();
  }

  abstract void open() throws Exception;

  /** Returns what takes an open link's rows on one thread. */
  abstract Transform.Worker worker(Edge edge, Lane lane) throws Exception;

  /** Ends the input, and returns the rows that the component has yet to emit. */
  abstract Splits finish() throws Exception;

  /** Whether an engine's tasks take its input. */
  boolean isRemote() {
    return false;
  }

  /** Whether an engine's tasks make its outputs' rows. */
  boolean emitsInTasks() {
    return false;
  }

  /** Whether the component takes rows now. */
  boolean isReady() {
    return true;
  }

  /** Called when a link has brought its last row. */
  void linkEnded(Edge edge) throws Exception {}

  /** Releases what the component holds. It may be called again. */
  void close() throws Exception {
    Splits open = remaining;
    remaining = null;
    if (open != null) {
      open.close();
    }
  }

  final boolean takes(Edge edge) {
    return isReady() && inputsEnded < inputs.size() && inputs.get(inputsEnded) == edge;
  }

  /** Moves past the links that have ended, and finishes after the last. Says if anything moved. */
  final boolean advance() throws Exception {
    if (inputHasEnded || !isReady()) {
      return false;
    }
    int before = inputsEnded;
    while (inputsEnded < inputs.size() && inputs.get(inputsEnded).hasEnded()) {
      linkEnded(inputs.get(inputsEnded++));
    }
    if (inputsEnded == inputs.size()) {
      inputHasEnded = true;
      remaining = finish();
      if (remaining == Splits.NONE) {
        complete();
      }
    }
    return inputHasEnded || inputsEnded > before;
  }

  final boolean inputHasEnded() {
    return inputHasEnded;
  }

  /** The rows that wait to be emitted, if the input has ended and there are any. */
  final @Nullable Splits remaining() {
    return remaining;
  }

  /** Called when the last row has been emitted. */
  final void complete() throws Exception {
    done = true;
    close();
  }

  final boolean isDone() {
    return done;
  }

  final boolean isLinked(String output) {
    return outputs.containsKey(output);
  }

  /** Whether every row that the component took, or read, was rejected. */
  boolean rejectedEveryRow() {
    return rowsRejected.get() > 0 && rowsRejected.get() >= rowsIn.get();
  }

  final void countRows(int rows) {
    rowsIn.addAndGet(rows);
    rowsCounter.addAndGet(rows);
  }

  /** Takes a rejected row out of {@code NB_LINE}, which counted it when it came in. */
  void uncountRow() {
    rowsCounter.decrementAndGet();
  }
}
