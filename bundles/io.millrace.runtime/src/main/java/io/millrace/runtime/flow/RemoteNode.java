package io.millrace.runtime.flow;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Splits;
import io.millrace.api.Transform;
import io.millrace.api.control.Trait;
import io.millrace.runtime.engine.Workers;
import io.millrace.runtime.spill.Frames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A transform that tasks run. Here it only keeps its counts, and gathers its lookups for them. */
final class RemoteNode extends Node {
  private static final int BYTES_PER_PIECE = 8 << 20;

  private final Region region;
  private final Map<String, List<Workers.Shared>> lookups = new HashMap<>();
  private final List<byte[]> piece = new ArrayList<>();
  private long pieceBytes;

  RemoteNode(Planned<?> planned, Flow flow, Region region) {
    super(planned, flow);
    this.region = region;
  }

  @Override
  void open() {
    for (String link : planned.step().lookups()) {
      lookups.put(link, new ArrayList<>());
    }
  }

  @Override
  boolean isRemote() {
    return true;
  }

  /** Whether its input has to be shuffled first. */
  boolean shuffles() {
    return !planned.step().component().has(Trait.STATELESS);
  }

  Map<String, List<Workers.Shared>> lookups() {
    return lookups;
  }

  @Override
  Transform.Worker worker(Edge edge, Lane lane) {
    return (batch, position) -> {
      byte[] frame = Frames.of(0, Frames.ROWS, 0, batch);
      lane.inOrder(
          new Sequencer.Task(this, batch) {
            @Override
            void run() throws Exception {
              piece.add(frame);
              pieceBytes += frame.length;
              if (pieceBytes >= BYTES_PER_PIECE) {
                linkEnded(edge);
              }
            }
          });
    };
  }

  /** A lookup is shared in pieces, so that neither the driver nor a task has to hold it whole. */
  @Override
  void linkEnded(Edge edge) throws Exception {
    if (!piece.isEmpty()) {
      requireNonNull(lookups.get(edge.lookup()))
          .add(region.workers().share(piece.toArray(new byte[0][])));
      piece.clear();
      pieceBytes = 0;
    }
  }

  @Override
  Splits finish() {
    return Splits.NONE;
  }
}
