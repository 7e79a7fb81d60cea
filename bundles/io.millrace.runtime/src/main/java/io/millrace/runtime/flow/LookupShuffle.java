package io.millrace.runtime.flow;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.api.data.Batch;
import io.millrace.api.data.DataType;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Schema;
import io.millrace.api.spread.Joining;
import io.millrace.runtime.engine.JobCode;
import io.millrace.runtime.engine.Workers;
import io.millrace.runtime.spill.Frames;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/**
 * Joins to lookups that are too large to broadcast. The input stays where it is, and so in order.
 * The hashes that each partition seeks meet the lookup's rows in a shuffle, and a second one brings
 * each partition the rows that it asked for. A frequent key is asked for once, so it makes no skew.
 */
final class LookupShuffle {
  /** A request is the upper bits of a hash, and in these the partition that seeks it. */
  private static final long ORIGIN = (1L << (Long.SIZE - 1 - Workers.ORDER_BITS)) - 1;

  private static final int REQUESTS_AT_ONCE = 1 << 20;

  private final RemoteNode reader;
  private final Stored input;
  private final Iterator<LookupRows> waiting;
  private final Map<String, Workers.Dataset> matched = new LinkedHashMap<>();

  private LookupShuffle(RemoteNode reader, Stored input) {
    this.reader = reader;
    this.input = input;
    waiting = reader.lookups().stream().filter(LookupRows::isShuffled).iterator();
  }

  static void plan(Segment from, Link link, RemoteNode reader) {
    from.then(new LookupShuffle(reader, from.store(link, reader.planned.input()))::next);
  }

  /** One segment for each lookup finds what is sought in it, and a last one joins. */
  private Segment next() throws Exception {
    if (!waiting.hasNext()) {
      Segment joining = segment(new Role.Whole());
      joining.runAndFollow(reader, new Role.Whole(), reader.describeLookups());
      return joining;
    }
    LookupRows lookup = waiting.next();
    Role role = new Role.Seeking(lookup.link(), lookup.needs());
    Segment seeking = segment(role);
    seeking.run(reader, role, null);
    Stored sought = seeking.store(new Link(reader.id(), Output.MAIN), Joining.HASHES);
    seeking.then(
        () -> {
          matched.put(lookup.link(), matches(lookup, sought));
          return next();
        });
    return seeking;
  }

  private Segment segment(Role role) throws Exception {
    List<String> sides = matched.keySet().stream().filter(role::reads).toList();
    List<Workers.Dataset> rows =
        sides.stream().map(link -> requireNonNull(matched.get(link))).toList();
    return reader.segment(
        sides.isEmpty() ? input.frames() : input.frames().beside(rows), input.schema(), sides);
  }

  private Workers.Dataset matches(LookupRows lookup, Stored sought) throws Exception {
    // A target holds its requests in memory, so there may be more targets than tasks at a time.
    long targets =
        Math.max(
            Math.min(reader.workers().tasks(), input.partitions()),
            (sought.bytes() + lookup.bytes() / 4) / Shuffle.BYTES_PER_TARGET);
    int count = (int) Math.min(ORIGIN, targets);
    Route offer =
        new Offer(
            reader.code(), Assignment.Member.of(reader, new Role.Whole()), lookup.link(), count);
    return sought
        .routed(new Ask(count))
        .shuffled(count)
        .beside(List.of(lookup.routed(offer).shuffled(count)))
        .map(new Match(lookup.schema(), input.partitions()))
        .shuffled(input.partitions());
  }

  private static long[] values(Batch hashes) {
    return ((LongVector) hashes.column(0)).values();
  }

  private static long request(long hash, int origin) {
    return (Dealer.stirred(hash) & ~ORIGIN) | origin;
  }

  /** Sorts the first values of an array, drops those that repeat, and returns how many are left. */
  private static int distinct(long[] values, int size) {
    Arrays.sort(values, 0, size);
    int count = 0;
    for (int index = 0; index < size; index++) {
      if (count == 0 || values[index] != values[count - 1]) {
        values[count++] = values[index];
      }
    }
    return count;
  }

  /** Sends a partition's requests to the targets of their hashes. */
  private record Ask(int targets) implements Route {
    @Override
    public Sender open(Workers.Site site, Consumer<byte[]> output) {
      Dealer dealer = new Dealer(Joining.HASHES, targets, site, output);
      long[] requests = new long[REQUESTS_AT_ONCE];
      return new Sender() {
        private int size;

        @Override
        public void accept(byte[] frame) {
          Batch rows = Frames.rows(frame, Joining.HASHES);
          long[] hashes = values(rows);
          for (int row = 0; row < rows.size(); row++) {
            requests[size++] = request(hashes[row], site.partition());
            if (size == requests.length) {
              flush();
            }
          }
        }

        private void flush() {
          int count = distinct(requests, size);
          dealer.dealByHash(
              Batch.of(Joining.HASHES, count, new LongVector(DataType.LONG, count, null, requests)),
              row -> requests[row]);
          size = 0;
        }

        @Override
        public void end() {
          flush();
          dealer.end();
        }
      };
    }
  }

  /** Sends a lookup's rows, each with its hash in the column of a place, to the same targets. */
  private record Offer(JobCode code, Assignment.Member reader, String link, int targets)
      implements Route {
    @Override
    public Sender open(Workers.Site site, Consumer<byte[]> output) {
      Joining.Key key =
          requireNonNull(reader.build(code.load()).key(link, reader.input(), reader::lookup));
      Schema schema = reader.lookup(link);
      Schema hashed = Places.added(schema);
      Dealer dealer = new Dealer(hashed, targets, site, output);
      return Route.dealing(
          schema,
          dealer,
          rows -> {
            long[] hashes = key.hashes().apply(rows);
            dealer.dealByHash(Places.added(rows, hashes, hashed), row -> request(hashes[row], 0));
          });
    }
  }

  /** Sends each row of a lookup to the partitions that seek it. Equal keys stay in their order. */
  private record Match(Schema schema, int origins) implements Workers.Task {
    @Override
    public void run(Workers.Site site, Iterator<?> both, Consumer<byte[]> output) {
      long[] requests = requests((Iterator<?>) both.next());
      Schema hashed = Places.added(schema);
      Dealer dealer = new Dealer(schema, origins, site, output);
      ((Iterator<?>) both.next())
          .forEachRemaining(frame -> answer(Frames.rows((byte[]) frame, hashed), requests, dealer));
      dealer.end();
    }

    private static long[] requests(Iterator<?> frames) {
      LongStream.Builder all = LongStream.builder();
      frames.forEachRemaining(
          frame -> {
            Batch some = Frames.rows((byte[]) frame, Joining.HASHES);
            Arrays.stream(values(some), 0, some.size()).forEach(all);
          });
      long[] requests = all.build().toArray();
      return Arrays.copyOf(requests, distinct(requests, requests.length));
    }

    private void answer(Batch hashed, long[] requests, Dealer dealer) {
      long[] hashes = Places.of(hashed);
      Batch rows = Batch.lazy(schema, hashed.size(), hashed::column);
      int[] chosen = new int[Batch.TARGET_ROWS];
      int[] targets = new int[chosen.length];
      int count = 0;
      for (int row = 0; row < rows.size(); row++) {
        long first = request(hashes[row], 0);
        int found = Arrays.binarySearch(requests, first);
        for (int at = found < 0 ? -found - 1 : found;
            at < requests.length && (requests[at] & ~ORIGIN) == first;
            at++) {
          chosen[count] = row;
          targets[count++] = (int) (requests[at] & ORIGIN);
          if (count == chosen.length) {
            dealer.deal(rows.select(chosen.clone(), count), targets);
            count = 0;
          }
        }
      }
      dealer.deal(rows.select(chosen, count), targets);
    }
  }
}
