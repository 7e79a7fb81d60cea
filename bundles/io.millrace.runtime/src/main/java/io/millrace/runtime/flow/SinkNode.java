package io.millrace.runtime.flow;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Output;
import io.millrace.api.Rejects;
import io.millrace.api.Sink;
import io.millrace.api.Splits;
import io.millrace.api.Transform;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.spread.Shareable;
import io.millrace.runtime.engine.Workers;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A sink of a running subjob. Batches are encoded where they arrive and written in order. */
final class SinkNode extends Node {
  /** Each row is a piece that a task's part of the sink has sent. */
  static final Schema PIECES = new Schema(List.of(Column.of("piece", DataType.BYTES)));

  private final Flow flow;
  private @Nullable Workers workers;
  private Shareable.@Nullable Shared shared;
  private Sink.Writer<?> writer = new NoWriter();
  private @Nullable RejectBatches lateRejects;
  private @Nullable HeldRows linkedRejects;
  private boolean begun;
  private @Nullable Exception failureToBegin;

  SinkNode(Planned<?> planned, Flow flow) {
    super(planned, flow);
    this.flow = flow;
  }

  @Override
  void open() throws Exception {
    if (flow.writes(planned.step())) {
      writer = planned.openSink(context);
    }
    if (workers != null) {
      share(workers.where());
    }
    if (isLinked(Output.REJECT)) {
      linkedRejects = flow.hold(requireNonNull(planned.output(Output.REJECT)));
    }
    lateRejects =
        new RejectBatches(this) {
          @Override
          void deliver(Batch rejects) throws IOException {
            keep(rejects);
          }
        };
  }

  /** Has the writer asked, once it is open, whether the tasks that make its input may take it. */
  void offer(Workers tasks) {
    workers = tasks;
  }

  private void share(Shareable.Tasks where) throws Exception {
    Shareable.Answer answer =
        writer instanceof Shareable.Whole<?> whole
            ? whole.share(where)
            : new Shareable.Declined("this run writes nothing");
    if (answer instanceof Shareable.Declined declined) {
      context.note(Placement.ON_THE_DRIVER + declined.reason());
    } else {
      shared = (Shareable.Shared) answer;
    }
  }

  @Override
  boolean isRemote() {
    return shared != null;
  }

  Shareable.Shared shared() {
    return requireNonNull(shared);
  }

  void kept(Shareable.KeptRows rows) {
    try {
      ((Shareable.Whole<?>) writer).kept(rows);
    } catch (RuntimeException e) {
      throw ComponentFailure.of(id(), e);
    }
  }

  static Batch piece(ByteBuffer bytes) {
    int[] start = {bytes.arrayOffset() + bytes.position()};
    int[] length = {bytes.remaining()};
    return Batch.of(
        PIECES, 1, new BytesVector(DataType.BYTES, 1, null, bytes.array(), start, length));
  }

  boolean passesRowsOn() {
    return planned.output(Output.MAIN) != null;
  }

  @Override
  boolean isReady() {
    return flow.transactions().isTurnOf(this)
        && (!context.waitsForSources() || flow.sourcesAreRead());
  }

  private synchronized void begin() throws Exception {
    if (!begun) {
      begun = true;
      try {
        writer.begin();
      } catch (Exception e) {
        failureToBegin = e;
      }
    }
    if (failureToBegin != null) {
      throw failureToBegin; // On every thread, since any of them may be the one that is heard.
    }
  }

  @Override
  Transform.Worker worker(Edge edge, Lane lane) throws Exception {
    begin();
    return shared == null
        ? new Encoder<>(writer, lane)
        : (pieces, position) -> receive(pieces, lane);
  }

  private void receive(Batch pieces, Lane lane) {
    BytesVector all = (BytesVector) pieces.column(0);
    lane.inOrder(
        new Sequencer.Task(this, pieces) {
          @Override
          void run() throws Exception {
            for (int row = 0; row < pieces.size(); row++) {
              ((Shareable.Whole<?>) writer)
                  .receive(ByteBuffer.wrap(all.data(), all.starts()[row], all.lengths()[row]));
            }
          }
        });
  }

  @Override
  Splits finish() throws Exception {
    begin();
    RejectBatches rejects = requireNonNull(lateRejects);
    writer.end(rejects);
    rejects.flush();
    return linkedRejects == null ? Splits.NONE : linkedRejects.replay(Output.REJECT);
  }

  /** A sink's rejects wait for its end, since whatever takes them may share its connection. */
  private void keep(Batch rejects) throws IOException {
    if (linkedRejects == null) {
      flow.saveRejects(this, rejects);
    } else {
      linkedRejects.add(rejects);
    }
  }

  void keepInOrder(Batch rejects, Lane lane) {
    lane.inOrder(
        new Sequencer.Task(this, rejects) {
          @Override
          void run() throws IOException {
            keep(rejects);
          }
        });
  }

  private final class Encoder<T> implements Transform.Worker {
    private final Sink.Writer<T> target;
    private final Lane lane;
    private final Outlet outlet;
    private final RejectBatches rejects;

    Encoder(Sink.Writer<T> target, Lane lane) {
      this.target = target;
      this.lane = lane;
      outlet = new Outlet(SinkNode.this, lane);
      rejects =
          new RejectBatches(SinkNode.this) {
            @Override
            void deliver(Batch batch) {
              keepInOrder(batch, lane);
            }
          };
    }

    @Override
    public void accept(Batch batch, long position) throws Exception {

      T encoded = target.encode(batch, rejects);
      rejects.flush();

      lane.inOrder(
          new Sequencer.Task(SinkNode.this, batch) {
            @Override
            void run() throws Exception {
              RejectBatches refused = requireNonNull(lateRejects);
              target.write(encoded, refused);
              refused.flush();
            }
          });
      if (isLinked(Output.MAIN)) {
        outlet.emit(batch);
      }
    }
  }

  /** Stands in for the sink in a dry run or a preview. */
  private static final class NoWriter implements Sink.BatchWriter {
    @Override
    public void write(Batch batch, Rejects rejects) {}
  }
}
