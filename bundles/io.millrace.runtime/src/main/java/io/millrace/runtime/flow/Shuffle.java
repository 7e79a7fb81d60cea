package io.millrace.runtime.flow;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.api.spread.Keyed;
import io.millrace.api.spread.Ordering;
import io.millrace.runtime.engine.JobCode;
import io.millrace.runtime.engine.Workers;
import io.millrace.runtime.spill.Frames;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** Brings the input of a sort or of a keyed transform to the tasks that run it. */
final class Shuffle {
  static final long BYTES_PER_TARGET = 32 << 20;

  private Shuffle() {}

  /** Has a segment's tasks store what a transform takes, after reducing it if they can. */
  static void plan(Segment from, Link link, RemoteNode reader) {
    Planned<?> planned = reader.planned;
    if (planned.step().component() instanceof Ordering) {
      Stored rows = from.storeAndSample(link, planned.input());
      from.then(() -> byRange(rows, reader));
      return;
    }
    Keyed.Halves<?> halves = from.isEmpty() ? null : planned.built().halves(planned.input());
    if (halves != null) {
      from.run(reader, new Role.Reducing(), null);
    }
    Stored rows =
        halves == null
            ? from.store(link, planned.input())
            : from.store(new Link(reader.id(), Output.MAIN), halves.between());
    from.then(() -> byKey(rows, reader, halves != null));
  }

  private static int targets(Stored rows, RemoteNode reader) throws Exception {
    long suitable = Math.max(rows.partitions(), rows.bytes() / BYTES_PER_TARGET);
    return (int) Math.max(1, Math.min(reader.workers().tasks(), suitable));
  }

  private static Segment byRange(Stored rows, RemoteNode reader) throws Exception {
    Batch bounds = Sample.bounds(rows.sent(), reader.planned, targets(rows, reader));
    Route route =
        new ByRange(
            reader.code(),
            Assignment.Member.of(reader, new Role.Whole()),
            Frames.of(0, Frames.ROWS, 0, bounds));
    Segment next =
        reader.segment(rows.routed(route).shuffled(bounds.size() + 1), rows.schema(), List.of());
    next.runAndFollow(reader, new Role.Whole(), "after a shuffle");
    return next;
  }

  private static Segment byKey(Stored rows, RemoteNode reader, boolean reduced) throws Exception {
    int targets = reader.planned.built().hasKeys() ? targets(rows, reader) : 1;
    boolean placed = targets > 1;
    Route route =
        new ByKey(
            reader.code(),
            Assignment.Member.of(reader, new Role.Grouping(reduced, false)),
            rows.schema(),
            targets);
    Segment next =
        reader.segment(
            rows.routed(route).shuffled(targets),
            placed ? Places.added(rows.schema()) : rows.schema(),
            List.of());
    Role role = new Role.Grouping(reduced, placed);
    String how = reduced ? "after a shuffle of partial results" : "after a shuffle";
    if (placed) {
      next.run(reader, role, how);
      planReturn(next, reader, Math.max(1, rows.partitions()));
    } else {
      next.runAndFollow(reader, role, how);
    }
    return next;
  }

  /** A keyed transform's results go back to the partitions of their rows, to be in order again. */
  private static void planReturn(Segment from, RemoteNode keyed, int origins) {
    List<String> outputs = List.copyOf(keyed.outputs.keySet());
    List<Schema> schemas =
        outputs.stream().map(output -> requireNonNull(keyed.planned.output(output))).toList();
    List<Schema> placed = schemas.stream().map(Places::added).toList();
    for (int channel = 0; channel < outputs.size(); channel++) {
      from.store(new Link(keyed.id(), outputs.get(channel)), placed.get(channel));
    }
    Stored all = new Stored(from, Stored.ALL_CHANNELS, Schema.EMPTY);
    if (!outputs.isEmpty()) {
      from.then(
          () -> {
            Segment next =
                new Segment(
                    keyed.region(),
                    all.routed(new Back(placed)).shuffled(origins),
                    new Assignment.Entry(
                        Assignment.Way.RETURNED, keyed.id(), outputs, schemas, List.of()));
            next.follow(keyed);
            return next;
          });
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record ByRange(JobCode code, Assignment.Member reader, byte[] bounds) implements Route {
    @Override
    public Sender open(Workers.Site site, Consumer<byte[]> output) {
      BuiltStep<?> sort = reader.build(code.load());
      Batch limits = Frames.rows(bounds, reader.input());
      Dealer dealer = new Dealer(reader.input(), limits.size() + 1, site, output);
      return Route.dealing(
          reader.input(),
          dealer,
          limits.size() == 0
              ? rows -> dealer.add(0, rows)
              : rows -> dealer.deal(rows, sort.ranges(rows, limits)));
    }
  }

  private record ByKey(JobCode code, Assignment.Member reader, Schema schema, int targets)
      implements Route {
    @Override
    public Sender open(Workers.Site site, Consumer<byte[]> output) {
      if (targets == 1) {
        Dealer dealer = new Dealer(schema, 1, site, output);
        return Route.dealing(schema, dealer, rows -> dealer.add(0, rows));
      }
      BuiltStep<?> keyed = reader.build(code.load());
      Schema placed = Places.added(schema);
      Dealer dealer = new Dealer(placed, targets, site, output);
      AtomicLong place = new AtomicLong(Places.first(site.partition()));
      return Route.dealing(
          schema,
          dealer,
          rows -> {
            long[] hashes = keyed.hashes(rows);
            long[] places = LongStream.range(place.get(), place.addAndGet(rows.size())).toArray();
            dealer.dealByHash(
                Places.added(rows, places, placed), row -> Dealer.stirred(hashes[row]));
          });
    }
  }

  private record Back(List<Schema> schemas) implements Route {
    @Override
    public Sender open(Workers.Site site, Consumer<byte[]> output) {
      return frame -> {
        int channel = Frames.channel(frame);
        Batch rows = Frames.rows(frame, schemas.get(channel));
        long[] places = Places.of(rows);
        int from = 0;
        for (int to = 1; to <= rows.size(); to++) {
          long key = Places.stretchKey(places[from]);
          if (to == rows.size() || Places.stretchKey(places[to]) != key) {
            output.accept(Frames.of(key, Frames.SHUFFLED, channel, rows.slice(from, to)));
            from = to;
          }
        }
      };
    }
  }
}
