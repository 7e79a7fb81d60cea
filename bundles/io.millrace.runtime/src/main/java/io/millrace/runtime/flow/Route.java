package io.millrace.runtime.flow;

import io.millrace.api.JobException;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import io.millrace.runtime.engine.JobCode;
import io.millrace.runtime.engine.Workers;
import io.millrace.runtime.spill.Frames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Sends on what a task has stored. A row's place is its partition and its number there, and a
 * frame's key keeps rows in that order, so a transform sees them as it would on one machine.
 */
abstract class Route implements Workers.Task {
  private static final int ROW_BITS = 36;
  private static final int FRAME_BITS = 23;

  /** Results are put in order for so many rows of the input at a time. */
  private static final int STRETCH_BITS = 14;

  private final long[] digests;

  Route(long[] digests) {
    this.digests = digests;
  }

  /** Returns what takes the stored frames for other tasks, and then null. */
  abstract Consumer<byte @Nullable []> open(Workers.Site site, Consumer<byte[]> output);

  @Override
  public final void run(Workers.Site site, Iterator<?> input, Consumer<byte[]> output) {
    Consumer<byte @Nullable []> sender = open(site, output);
    CRC32 digest = new CRC32();
    while (input.hasNext()) {
      byte[] frame = (byte[]) input.next();
      if (Frames.kind(frame) == Frames.SHUFFLED) {
        digest.update(frame);
        sender.accept(frame);
      }
    }
    sender.accept(null);
    // Rows of two attempts that differ must never mix, and the driver has counted the first one's.
    if (digest.getValue() != digests[site.partition()]) {
      throw new JobException(
          "a lost task was run again and gave other rows, or another order; run the job again");
    }
  }

  static String placeName(Schema schema) {
    String name = "millrace_place";
    while (schema.indexOf(name) >= 0) {
      name += "_";
    }
    return name;
  }

  static Schema withPlace(Schema schema) {
    List<Column> columns = new ArrayList<>(schema.columns());
    columns.add(Column.of(placeName(schema), DataType.LONG));
    return new Schema(columns);
  }

  private static long[] places(Batch rows) {
    return ((LongVector) rows.column(rows.schema().size() - 1)).values();
  }

  /** Returns the rows that a stretch's frames hold for one channel, without their places. */
  static Batch inPlaceOrder(List<byte[]> stretch, int channel, Schema schema) {
    Schema placed = withPlace(schema);
    BatchBuilder all = new BatchBuilder(placed);
    stretch.stream()
        .filter(frame -> Frames.channel(frame) == channel)
        .forEach(frame -> all.addAll(Frames.rows(frame, placed)));
    Batch rows = all.build();
    long[] places = places(rows);
    long[] order = new long[rows.size()];
    Arrays.setAll(order, row -> (places[row] & ((1 << STRETCH_BITS) - 1)) << Integer.SIZE | row);
    Arrays.sort(order);
    Batch sorted =
        rows.select(Arrays.stream(order).mapToInt(entry -> (int) entry).toArray(), order.length);
    return Batch.lazy(schema, sorted.size(), sorted::column);
  }

  /** Leaves out what is not for the driver. */
  static final class ToDriver implements Workers.Task {
    @Override
    public void run(Workers.Site site, Iterator<?> input, Consumer<byte[]> output) {
      input.forEachRemaining(
          frame -> {
            if (Frames.kind((byte[]) frame) != Frames.SHUFFLED) {
              output.accept((byte[]) frame);
            }
          });
    }
  }

  /** To the tasks of a transform: by range if there are bounds, and else by key. */
  static final class Onward extends Route {
    private final JobCode code;
    private final Assignment.Member reader;
    private final int channel;
    private final int targets;
    private final byte @Nullable [] bounds;

    Onward(
        JobCode code,
        Assignment.Member reader,
        int channel,
        long[] digests,
        int targets,
        byte @Nullable [] bounds) {
      super(digests);
      this.code = code;
      this.reader = reader;
      this.channel = channel;
      this.targets = targets;
      this.bounds = bounds;
    }

    @Override
    Consumer<byte @Nullable []> open(Workers.Site site, Consumer<byte[]> output) {
      return new Sender(site, output);
    }

    private final class Sender implements Consumer<byte @Nullable []> {
      private final BuiltStep<?> step = reader.build(code.load());
      private final @Nullable Batch limits =
          bounds == null ? null : Frames.rows(bounds, reader.input());
      private final Schema schema =
          limits == null && targets > 1 ? withPlace(reader.input()) : reader.input();
      private final BatchBuilder[] waiting = new BatchBuilder[targets];
      private final long[] orders = new long[targets];
      private final Consumer<byte[]> output;
      private final long bytesPerTarget;
      private long place;

      Sender(Workers.Site site, Consumer<byte[]> output) {
        this.output = output;
        bytesPerTarget = Math.min(Batch.TARGET_BYTES, site.memory() / 2 / targets);
        place = (long) site.partition() << ROW_BITS;
        Arrays.setAll(waiting, target -> new BatchBuilder(schema));
        Arrays.fill(orders, (long) site.partition() << FRAME_BITS);
      }

      @Override
      public void accept(byte @Nullable [] frame) {
        if (frame == null) {
          IntStream.range(0, targets).forEach(this::flush);
        } else if (Frames.channel(frame) == channel) {
          Batch rows = Frames.rows(frame, reader.input());
          if (targets == 1) {
            add(0, rows);
          } else if (limits == null) {
            long[] hashes = step.hashes(rows);
            // The bits that a task's own tables use must stay varied within the task.
            deal(
                placed(rows),
                IntStream.range(0, rows.size())
                    .map(row -> (int) (((hashes[row] * 0x9E3779B97F4A7C15L) >>> 33) % targets))
                    .toArray());
          } else {
            deal(rows, step.ranges(rows, limits));
          }
        }
      }

      private Batch placed(Batch rows) {
        Vector places =
            new LongVector(
                DataType.LONG,
                rows.size(),
                null,
                LongStream.range(place, place + rows.size()).toArray());
        place += rows.size();
        return Batch.lazy(
            schema,
            rows.size(),
            index -> index < rows.schema().size() ? rows.column(index) : places);
      }

      private void deal(Batch rows, int[] targetOfRow) {
        int[] counts = new int[targets];
        for (int target : targetOfRow) {
          counts[target]++;
        }
        int[][] shares = new int[targets][];
        Arrays.setAll(shares, target -> new int[counts[target]]);
        for (int row = targetOfRow.length - 1; row >= 0; row--) {
          shares[targetOfRow[row]][--counts[targetOfRow[row]]] = row;
        }
        for (int target = 0; target < targets; target++) {
          if (shares[target].length > 0) {
            add(target, rows.select(shares[target], shares[target].length));
          }
        }
      }

      private void add(int target, Batch rows) {
        waiting[target].addAll(rows);
        if (waiting[target].size() >= Batch.TARGET_ROWS
            || waiting[target].bytes() >= bytesPerTarget) {
          flush(target);
        }
      }

      private void flush(int target) {
        if (waiting[target].size() > 0) {
          output.accept(
              Frames.of(
                  (long) target << Workers.ORDER_BITS | orders[target]++,
                  Frames.SHUFFLED,
                  0,
                  waiting[target].build()));
        }
      }
    }
  }

  /** From the tasks of a keyed transform back to the partitions that the rows came from. */
  static final class Back extends Route {
    private final List<Schema> schemas;

    Back(List<Schema> outputs, long[] digests) {
      super(digests);
      schemas = outputs.stream().map(Route::withPlace).toList();
    }

    @Override
    Consumer<byte @Nullable []> open(Workers.Site site, Consumer<byte[]> output) {
      return frame -> {
        if (frame == null) {
          return;
        }
        Batch rows = Frames.rows(frame, schemas.get(Frames.channel(frame)));
        long[] places = places(rows);
        int from = 0;
        for (int to = 1; to <= rows.size(); to++) {
          if (to == rows.size() || places[to] >>> STRETCH_BITS != places[from] >>> STRETCH_BITS) {
            long stretch = (places[from] & ((1L << ROW_BITS) - 1)) >>> STRETCH_BITS;
            long key = (places[from] >>> ROW_BITS) << Workers.ORDER_BITS | stretch;
            output.accept(
                Frames.of(key, Frames.SHUFFLED, Frames.channel(frame), rows.slice(from, to)));
            from = to;
          }
        }
      };
    }
  }
}
