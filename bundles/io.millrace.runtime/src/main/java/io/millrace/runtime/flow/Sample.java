package io.millrace.runtime.flow;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.runtime.spill.Frames;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Evenly spaced rows of what a task sends to a sort, from which the ranges are chosen. */
final class Sample {
  private static final int MOST_ROWS = 128;

  private final boolean wanted;
  private @Nullable BatchBuilder rows;
  private long stride = 1;
  private long seen;
  private long bytes;

  /** One that is not wanted only counts. */
  Sample(boolean wanted) {
    this.wanted = wanted;
  }

  void add(Batch batch, int frameBytes) {
    if (wanted) {
      sample(batch);
    }
    bytes += frameBytes;
    seen += batch.size();
  }

  private void sample(Batch batch) {
    BatchBuilder kept = rows == null ? new BatchBuilder(batch.schema()) : rows;
    for (long row = kept.size() * stride - seen;
        row < batch.size();
        row = kept.size() * stride - seen) {
      kept.addRowFrom(batch, (int) row);
      if (kept.size() == MOST_ROWS) {
        kept.addAll(every(2, kept.build()));
        stride *= 2;
      }
    }
    rows = kept;
  }

  Outcome.Sent sent() {
    return new Outcome.Sent(
        seen, bytes, rows == null ? null : Frames.of(0, Frames.ROWS, 0, rows.build()), stride);
  }

  /** Returns sorted rows that cut the input of a sort into at most so many even ranges. */
  static Batch bounds(List<Outcome.Sent> tasks, Planned<?> sort, int ranges) {
    long widest = tasks.stream().mapToLong(Outcome.Sent::stride).max().orElse(1);
    BatchBuilder all = new BatchBuilder(sort.input());
    for (Outcome.Sent task : tasks) {
      if (task.sample() != null) {
        all.addAll(every(widest / task.stride(), Frames.rows(task.sample(), sort.input())));
      }
    }
    Batch sorted = sort.built().sorted(all.build());
    int count = Math.max(0, Math.min(ranges, sorted.size()) - 1);
    return sorted.select(
        IntStream.rangeClosed(1, count)
            .map(bound -> (int) ((long) bound * sorted.size() / (count + 1)))
            .toArray(),
        count);
  }

  private static Batch every(long step, Batch rows) {
    int[] chosen = IntStream.range(0, rows.size()).filter(row -> row % step == 0).toArray();
    return rows.select(chosen, chosen.length);
  }
}
