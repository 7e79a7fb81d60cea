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
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

  /** Each run that is being written holds a block in memory. */
  private static final int MOST_OPEN_RUNS = 2 * Partitions.MOST_RUNS;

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

  /** The lookup's stretches, in order, each parted by a thread of its own. */
  private final List<List<Run>> lookupRuns = new ArrayList<>();

  private final Partitions probes;
  private final JoinedFile waiting;
  private long rowCount;
  private volatile boolean fansOut;
  private @Nullable Reordering found;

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
    partition(lookupRows, count);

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

  private void partition(HeldRows lookupRows, int count) throws IOException {
    int stretches = Math.min(context.threads(), MOST_OPEN_RUNS / count);
    lookupRuns.addAll(Collections.nCopies(stretches, List.of()));
    scratch.inParallel(
        stretches,
        index -> {
          Partitions partitions = new Partitions(scratch, stored.schema(), count, 0);
          Keys hashed = new Keys(lookup.keyTypes());
          lookupRows.drain(
              index,
              stretches,
              rows -> partitions.add(rows, hashed.load(rows, stored.keyIndexes())));
          lookupRuns.set(index, partitions.end());
        });
    lookupRows.close();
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

  /** Finds the matches of the rows that were accepted. */
  JoinedRows join() throws IOException {
    List<Run> probeRuns = probes.end();
    Reordering matches = Reordering.of(context, matchSchema);
    found = matches;
    memory.reserve(reservation);
    scratch.inParallel(probeRuns.size(), i -> joinPartition(i, probeRuns.get(i), matches));
    memory.release(reservation);
    return new JoinedRows(
        plan, lookup, waiting, new MergedCandidates(matches.finish(), stored.schema()));
  }

  /** Whether {@link #join} may have given some row several matches. */
  boolean fansOut() {
    return fansOut && lookup.settings().match() == MapRows.Match.ALL;
  }

  private void joinPartition(int partition, Run probeRun, Reordering matches) throws IOException {
    BatchBuilder piece = new BatchBuilder(stored.schema());
    long bytes = 0;
    for (List<Run> stretch : lookupRuns) {
      Run lookupRun = stretch.get(partition);
      for (int block = 0; block < lookupRun.blocks() && probeRun.blocks() > 0; block++) {
        if (bytes >= pieceBytes) {
          fansOut = true; // A key may be in this piece and the next.
          search(piece.build(), probeRun, matches);
          bytes = 0;
        }
        Batch rows = lookupRun.read(block);
        piece.addAll(rows);
        bytes += LookupIndex.bytesToBuild(rows, lookup);
      }
    }
    if (piece.size() > 0) {
      search(piece.build(), probeRun, matches);
    }
  }

  private void search(Batch piece, Run probeRun, Reordering matches) throws IOException {
    LookupIndex index = new LookupIndex(piece, lookup, stored);
    if (index.fansOut()) {
      fansOut = true;
    }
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
    try (scratch) {
      if (found != null) {
        found.close();
      }
    }
  }
}
