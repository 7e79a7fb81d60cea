package io.millrace.runtime.flow;

import io.millrace.api.Splits;
import io.millrace.api.spread.Divisible;
import io.millrace.runtime.engine.Workers;
import io.millrace.runtime.spill.Frames;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A source that tasks read, and the transforms after it that tasks run. To the rest of the subjob
 * it is one set of splits, which bring the rows of every link that leaves it, in their order.
 */
final class Region {
  private static final int BYTES_PER_SPLIT = 512 << 10;

  private final Flow flow;
  private final SourceNode source;
  private final Workers workers;
  private final List<RemoteNode> members = new ArrayList<>();

  Region(Flow flow, SourceNode source, Workers workers) {
    this.flow = flow;
    this.source = source;
    this.workers = workers;
  }

  void add(RemoteNode member) {
    members.add(member);
  }

  Workers workers() {
    return workers;
  }

  List<Edge> lookups() {
    return members.stream()
        .flatMap(member -> member.inputs.stream())
        .filter(edge -> edge.lookup() != null)
        .toList();
  }

  /** No task can start before every lookup is whole. */
  boolean isReady() {
    return lookups().stream().allMatch(Edge::hasEnded);
  }

  Splits splits(Divisible.Whole rows) {
    return new Replay(rows);
  }

  /** Runs the segments one after another, each once the one that feeds it is known to be sound. */
  private final class Replay implements Splits {
    private final Divisible.Whole rows;
    private final Deque<Segment> waiting = new ArrayDeque<>();
    private volatile @Nullable Segment segment;
    private boolean ended;

    Replay(Divisible.Whole rows) {
      this.rows = rows;
    }

    @Override
    public @Nullable Split next() throws Exception {
      while (!ended) {
        Segment current = segment;
        if (current == null) {
          current =
              waiting.isEmpty() ? Segment.reading(flow, workers, source, rows) : waiting.remove();
          current.start();
          segment = current;
        }
        Split split = nextOf(current);
        if (split != null) {
          return split;
        }
        if (current.reads(source)) {
          rows.checkTotal(current.records());
        }
        waiting.addAll(current.followers());
        current.close();
        segment = null;
        ended = waiting.isEmpty();
      }
      return null;
    }

    private @Nullable Split nextOf(Segment current) throws Exception {
      List<byte[]> frames = new ArrayList<>();
      long bytes = 0;
      while (bytes < BYTES_PER_SPLIT) {
        byte[] frame = current.nextFrame();
        if (frame == null) {
          return null;
        } else if (Frames.kind(frame) == Frames.END) {
          Outcome outcome = current.taskEnded(frame);
          ended = outcome.failed() != null;
          return output -> {
            current.deliver(frames, (Outlet) output);
            ((Outlet) output).inOrder(() -> outcome.applyTo(flow));
          };
        }
        frames.add(frame);
        bytes += frame.length;
      }
      return output -> current.deliver(frames, (Outlet) output);
    }

    @Override
    public double progress() {
      Segment current = segment;
      return current == null ? Double.NaN : current.share();
    }

    @Override
    public void close() throws IOException {
      try (rows) {
        if (segment != null) {
          segment.close();
        }
      }
    }
  }
}
