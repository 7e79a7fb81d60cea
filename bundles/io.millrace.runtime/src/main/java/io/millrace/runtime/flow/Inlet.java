package io.millrace.runtime.flow;

import io.millrace.api.Transform;
import io.millrace.api.control.Trait;
import io.millrace.api.data.Batch;
import io.millrace.runtime.job.Step;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One thread's end of a link: it hands batches to the reader, or has the link hold them. */
final class Inlet {
  /** Positions keep this many bits for the row within its split. */
  private static final int ROW_BITS = 36;

  private final Edge edge;
  private final Lane lane;
  private final @Nullable Node reader;
  private Transform.@Nullable Worker worker;
  private long split = -1;
  private long position;

  /** Makes the end of a link that is open for the whole stage, or closed. */
  Inlet(Edge edge, Lane lane, boolean open) {
    this.edge = edge;
    this.lane = lane;
    reader = open ? edge.consumer() : null;
  }

  void accept(Batch rows) {
    Batch batch = rows.withSchema(edge.schema());
    if (reader == null) {
      lane.inOrder(
          new Sequencer.Task(edge.producer(), batch) {
            @Override
            void run() throws IOException {
              edge.hold(batch);
            }
          });
      return;
    }
    Node caller = lane.enter(reader);
    try {
      if (takesBatches(reader.planned.step())) {
        push(reader, batch);
      } else {
        for (int row = 0; row < batch.size(); row++) {
          push(reader, batch.slice(row, row + 1));
        }
      }
    } catch (Throwable e) {
      throw ComponentFailure.of(reader.id(), e);
    }
    lane.enter(caller);
  }

  private boolean takesBatches(Step<?> step) {
    return !lane.needsSingleRows()
        && (step.impureCall() == null || step.component().has(Trait.KEEPS_ROW_ORDER));
  }

  private void push(Node node, Batch batch) throws Exception {
    if (worker == null) {
      worker = node.worker(edge, lane);
    }
    if (split != lane.split()) {
      split = lane.split();
      position = split << ROW_BITS;
    }
    if (edge.lookup() == null && !node.isRemote()) {
      node.countRows(batch.size());
    }
    worker.accept(batch, position);
    position += batch.size();
  }

  void end() {
    if (reader != null && worker != null) {
      lane.enter(reader);
      try {
        worker.end();
      } catch (Throwable e) {
        throw ComponentFailure.of(reader.id(), e);
      }
    }
  }
}
