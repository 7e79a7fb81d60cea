package io.millrace.runtime.flow;

import io.millrace.api.Output;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One thread's view of a component's outputs: it pushes each batch down the links. */
final class Outlet implements Output {
  private final Node node;
  private final Lane lane;
  private final Map<String, Port> ports = new HashMap<>();
  private final RejectBatches rejects;
  private final Map<Node, Outlet> others = new HashMap<>();
  private final Map<Edge, Inlet> sinks = new HashMap<>();

  private record Port(AtomicLong rows, List<Inlet> readers) {}

  Outlet(Node node, Lane lane) {
    this.node = node;
    this.lane = lane;
    rejects =
        new RejectBatches(node) {
          @Override
          void deliver(Batch batch) {
            deliverRejects(batch);
          }
        };
  }

  @Override
  public void emit(String output, Batch batch) {
    lane.checkNotCancelled();
    if (batch.size() == 0) {
      return;
    }
    if (node instanceof SourceNode && output.equals(MAIN)) {
      node.countRows(batch.size());
    }
    Port port = port(output);
    port.rows().addAndGet(batch.size());
    push(port, batch);
  }

  /** The same thread's view of another component, whose rows a task has made. */
  Outlet of(Node other) {
    return others.computeIfAbsent(other, unused -> new Outlet(other, lane));
  }

  /** Passes on rows that a task has made, and counted. */
  void forward(String output, Batch batch) {
    lane.checkNotCancelled();
    if (output.equals(REJECT) && !isLinked(REJECT)) {
      deliverRejects(batch);
    } else {
      push(port(output), batch);
    }
  }

  /** Passes on what a task's part of a sink has sent. */
  void handOver(Edge edge, Batch piece) {
    lane.checkNotCancelled();
    sinks.computeIfAbsent(edge, lane::inlet).accept(piece);
  }

  /** Passes on the rows that a task's part of a sink has rejected. */
  void keepRejects(SinkNode sink, Batch rows) {
    sink.keepInOrder(rows, lane);
  }

  /** Runs a step after all that earlier rows have caused. */
  void inOrder(Runnable step) {
    lane.inOrder(
        new Sequencer.Task(node, Batch.of(Schema.EMPTY, 0)) {
          @Override
          void run() {
            step.run();
          }
        });
  }

  private void push(Port port, Batch batch) {
    int step = lane.needsSingleRows() ? 1 : batch.size();
    for (int from = 0; from < batch.size(); from += step) {
      Batch rows = batch.slice(from, from + step);
      for (Inlet reader : port.readers()) {
        reader.accept(rows);
      }
    }
  }

  @Override
  public boolean wantsSingleRows() {
    for (Edge edge : node.outputs.getOrDefault(MAIN, List.of())) {
      if (edge.isInterleaved()) {
        return true;
      }
    }
    return lane.needsSingleRows();
  }

  private Port port(String output) {
    Port port = ports.get(output);
    if (port == null) {
      port = new Port(node.tally.output(output), new ArrayList<>());
      List<Edge> edges = new ArrayList<>(node.outputs.getOrDefault(output, List.of()));
      if (lane.needsSingleRows()) {
        edges.sort(Comparator.comparingInt(Edge::place));
      }
      for (Edge edge : edges) {
        if (!edge.isRemote()) {
          port.readers().add(lane.inlet(edge));
        }
      }
      ports.put(output, port);
    }
    return port;
  }

  @Override
  public boolean isLinked(String output) {
    return node.isLinked(output);
  }

  @Override
  public void reject(Batch batch, int row, String code, String message) {
    rejects.reject(batch, row, code, message);
  }

  @Override
  public void rejectRecord(
      @Nullable Object[] values,
      String code,
      String message,
      String record,
      String source,
      long line) {
    rejects.rejectRecord(values, code, message, record, source, line);
  }

  void flushRejects() {
    rejects.flush();
  }

  private void deliverRejects(Batch batch) {
    if (isLinked(REJECT)) {
      emit(REJECT, batch);
      return;
    }
    lane.inOrder(
        new Sequencer.Task(node, batch) {
          @Override
          void run() throws IOException {
            lane.flow().saveRejects(node, batch);
          }
        });
  }
}
