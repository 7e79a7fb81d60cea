package io.millrace.runtime.flow;

import io.millrace.api.Splits;
import io.millrace.api.spread.Divisible;
import io.millrace.runtime.engine.Workers;
import io.millrace.runtime.spill.Frames;
import io.millrace.runtime.state.Run;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A source that tasks read, and the components after it that tasks run. To the rest of the subjob
 * it is one set of splits, which bring the rows of every link that leaves it, in their order.
 */
final class Region {
  private static final int BYTES_PER_SPLIT = 512 << 10;

  private final Flow flow;
  private final SourceNode source;
  private final Workers workers;
  private final List<RemoteNode> members = new ArrayList<>();

  /** The regions whose stored rows it joins. */
  private final List<Region> needed = new ArrayList<>();

  /** Itself, and the regions that join its stored rows. */
  private int users = 1;

  private Divisible.@Nullable Whole open;

  Region(Flow flow, SourceNode source, Workers workers) {
    this.flow = flow;
    this.source = source;
    this.workers = workers;
  }

  void add(RemoteNode member) {
    members.add(member);
  }

  Run run() {
    return flow.run();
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
    open = rows;
    return new Replay(rows);
  }

  /** Keeps another's source open until this has ended, so that its lost tasks can run again. */
  void need(Region other) {
    other.users++;
    needed.add(other);
  }

  private void release() throws IOException {
    if (--users == 0) {
      try (Splits unused = open) {
        for (Region other : needed) {
          other.release();
        }
      }
    }
  }

  private Segment reading(Divisible.Whole rows) throws Exception {
    Segment segment =
        new Segment(
            this,
            workers.partsOf(rows),
            Assignment.Entry.of(Assignment.Way.READ, source.id(), rows.schema(), List.of()));
    segment.afterwards(() -> rows.checkTotal(records(segment)));
    segment.runAndFollow(source, new Role.Whole(), "");
    return segment;
  }

  /** The rows that a segment's source read or rejected. */
  private static long records(Segment reading) {
    return reading.outcomes().stream()
        .map(outcome -> outcome.counts().get(0))
        .mapToLong(counts -> counts.rowsIn() + counts.rejected())
        .sum();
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
          current = waiting.isEmpty() ? reading(rows) : waiting.remove();
          current.start();
          segment = current;
        }
        Split split = nextOf(current);
        if (split != null) {
          return split;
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
      try (Closeable unused = Region.this::release) {
        if (segment != null) {
          segment.close();
        }
      }
    }
  }
}
