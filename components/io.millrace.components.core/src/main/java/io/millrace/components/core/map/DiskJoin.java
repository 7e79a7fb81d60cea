package io.millrace.components.core.map;

import io.millrace.api.Memory;
import io.millrace.api.RunContext;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import io.millrace.components.core.keys.Keys;
import io.millrace.components.core.keys.Partitions;
import io.millrace.components.core.keys.Run;
import io.millrace.components.core.keys.Scratch;
import io.millrace.components.core.sort.Reordering;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A grace hash join, for a lookup that does not fit in memory.
 *
 * <p>The rows wait on disk in their order; only their keys and numbers are partitioned, like the
 * lookup. Each lookup partition is indexed in as many pieces as memory demands, so one frequent key
 * does no harm. The matches, merged by row number, are then read alongside the waiting rows.
 */
final class DiskJoin implements Joined.Receiver, Closeable {
  private static final long SMALLEST_PIECE = 1 << 20;

  /** Larger pieces would save little, and their indexes would not stay in the cache. */
  private static final long LARGEST_PIECE = 64 << 20;

  private final MapPlan plan;
  private final LookupPlan lookup;
  private final StoredColumns stored;
  private final RunContext context;
  private final Scratch scratch;
  private final Memory memory;
  private final long pieceBytes;
  private final long reservation;
  private final Keys keys;
  private final Schema probeSchema;
  private final Schema matchSchema;
  private final List<Run> lookupRuns;
  private final Partitions probes;
  private final JoinedFile waiting;
  private long rowCount;

  /** Partitions the rows of the lookup at an index. */
  DiskJoin(MapPlan plan, int index, HeldRows lookupRows, RunContext context, Scratch scratch)
      throws IOException {
    this.plan = plan;
    this.context = context;
    this.scratch = scratch;
    lookup = plan.lookups().get(index);
    stored = plan.stored().get(index);
    keys = new Keys(lookup.keyTypes());
    memory = scratch.memory();
    pieceBytes =
        Math.max(SMALLEST_PIECE, Math.min(LARGEST_PIECE, memory.budget() / 2 / context.threads()));
    reservation = pieceBytes * context.threads();
    // Aiming at half a piece leaves room for uneven partitions.
    long wanted = Math.min(Partitions.MOST_RUNS, 2 * lookupRows.totalCost() / pieceBytes + 1);
    int count = Integer.highestOneBit(2 * (int) wanted - 1);
    Partitions partitions = new Partitions(scratch, stored.schema(), count, 0);
    lookupRows.drain(rows -> partitions.add(rows, keys.load(rows, stored.keyIndexes())));
    lookupRows.close();
    lookupRuns = partitions.end();

    List<Column> targets = new ArrayList<>();
    for (LookupPlan.Key key : lookup.keys()) {
      targets.add(key.target());
    }
    probeSchema = Reordering.withPosition(new Schema(targets));
    matchSchema = Reordering.withPosition(stored.schema());
    probes = new Partitions(scratch, probeSchema, count, 0);
    List<Schema> tables = new ArrayList<>(List.of(plan.input()));
    for (StoredColumns earlier : plan.stored().subList(0, index)) {
      tables.add(earlier.schema());
    }
    waiting = new JoinedFile(tables, scratch);
  }

  @Override
  public void accept(Joined rows) throws IOException {
    Probe probe = Probe.of(rows, lookup, plan);
    waiting.write(probe.rows());
    long[] numbers = new long[rows.size()];
    int[] hopeful = new int[rows.size()];
    int count = 0;
    for (int row = 0; row < numbers.length; row++) {
      numbers[row] = rowCount++;
      if (probe.hopeless() == null || !probe.hopeless()[row]) {
        hopeful[count++] = row;
      }
    }
    Vector[] columns = Arrays.copyOf(probe.keys(), probeSchema.size());
    columns[columns.length - 1] = new LongVector(DataType.LONG, numbers.length, null, numbers);
    Batch sought = Batch.of(probeSchema, numbers.length, columns).select(hopeful, count);
    probes.add(sought, keys.load(sought, stored.keyIndexes()));
  }

  /** Joins the rows that were accepted, and passes them on in their order. */
  void join(Joined.Receiver next) throws IOException {
    List<Run> probeRuns = probes.end();
    try (Reordering found = new Reordering(context, matchSchema)) {
      memory.reserve(reservation);
      scratch.inParallel(
          probeRuns.size(), i -> joinPartition(lookupRuns.get(i), probeRuns.get(i), found));
      memory.release(reservation);
      MergedCandidates candidates = new MergedCandidates(found.finish(), stored.schema());
      Matcher matcher = new Matcher(plan, lookup, next);
      for (int number = 0; number < waiting.size(); number++) {
        Joined rows = waiting.read(number);
        matcher.join(rows, candidates.forNext(rows.size()));
      }
    }
  }

  private void joinPartition(Run lookupRun, Run probeRun, Reordering found) throws IOException {
    BatchBuilder piece = new BatchBuilder(stored.schema());
    long bytes = 0;
    for (int block = 0; block < lookupRun.blocks() && probeRun.blocks() > 0; block++) {
      Batch rows = lookupRun.read(block);
      piece.addAll(rows);
      bytes += LookupIndex.bytesToBuild(rows, lookup);
      if (bytes >= pieceBytes || block + 1 == lookupRun.blocks()) {
        search(new LookupIndex(piece.build(), lookup, stored), probeRun, found);
        bytes = 0;
      }
    }
  }

  private void search(LookupIndex index, Run probeRun, Reordering matches) throws IOException {
    Keys hashed = new Keys(lookup.keyTypes());
    for (int block = 0; block < probeRun.blocks(); block++) {
      Batch sought = probeRun.read(block);
      Vector[] values = new Vector[probeSchema.size() - 1];
      Arrays.setAll(values, sought::column);
      Candidates candidates = index.search(values, sought.size(), null, hashed);
      boolean more;
      do {
        more = candidates.advance();
        matches.add(matchesOf(candidates, sought.column(values.length)));
      } while (more);
    }
  }

  private Batch matchesOf(Candidates candidates, Vector numbers) {
    int[] rows = new int[candidates.count];
    int[] matches = new int[candidates.count];
    int count = 0;
    for (int i = 0; i < candidates.count; i++) {
      if (candidates.matches[i] != Candidates.NONE) {
        rows[count] = candidates.rows[i];
        matches[count++] = candidates.matches[i];
      }
    }
    Batch matched = candidates.table.select(matches, count);
    Vector[] columns = new Vector[matchSchema.size()];
    for (int i = 0; i < columns.length - 1; i++) {
      columns[i] = matched.column(i);
    }
    columns[columns.length - 1] = numbers.select(rows, count);
    return Batch.of(matchSchema, count, columns);
  }

  @Override
  public void close() throws IOException {
    scratch.close();
  }
}
