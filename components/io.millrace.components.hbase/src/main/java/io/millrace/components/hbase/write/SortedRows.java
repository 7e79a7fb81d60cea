package io.millrace.components.hbase.write;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Memory;
import io.millrace.api.RunContext;
import io.millrace.api.Spill;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows that wait for the commit, sorted by key. What memory cannot hold goes to disk in runs. */
final class SortedRows implements AutoCloseable {
  private static final Schema STORED =
      Schema.of(
          Column.of("key", DataType.BYTES),
          Column.of("values", DataType.BYTES),
          Column.of("position", DataType.LONG));
  private static final Comparator<EncodedRow> ORDER =
      (a, b) -> {
        int order = Arrays.compareUnsigned(a.key(), b.key());
        return order != 0 ? order : Long.compare(a.position(), b.position());
      };

  /** A merge holds one piece of each run. */
  private static final int PIECE_BYTES = 128 << 10;

  private final RunContext context;
  private final boolean keepFirst;
  private final Memory memory;
  private final List<EncodedRow> held = new ArrayList<>();
  private final List<Integer> runEnds = new ArrayList<>();
  private @Nullable Spill spill;

  /** Takes rows in order. */
  interface Visitor {
    void visit(EncodedRow row) throws IOException, InterruptedException;
  }

  /** Of the rows that share a key, either the first or the last counts. */
  SortedRows(RunContext context, boolean keepFirst) {
    this.context = context;
    this.keepFirst = keepFirst;
    memory = context.memory();
  }

  void add(List<EncodedRow> rows, int batchNumber) throws IOException {
    long bytes = 0;
    for (EncodedRow row : rows) {
      held.add(row.inBatch(batchNumber));
      bytes += row.bytes();
    }
    if (!memory.tryReserve(bytes)) {
      spillRun();
    }
  }

  private void spillRun() throws IOException {
    if (spill == null) {
      spill = context.spill(STORED);
    }
    held.sort(ORDER);
    BatchBuilder piece = new BatchBuilder(STORED);
    int bytes = 0;
    for (EncodedRow row : held) {
      piece.addRow(row.key(), row.values(), row.position());
      bytes += row.bytes();
      if (bytes >= PIECE_BYTES) {
        spill.write(piece.build());
        bytes = 0;
      }
    }
    if (bytes > 0) {
      spill.write(piece.build());
    }
    runEnds.add(spill.size());
    held.clear();
    memory.release(memory.reserved());
  }

  /** Visits the row that counts of each key. */
  void forEach(Visitor visitor) throws IOException, InterruptedException {
    forEach(visitor, row -> {});
  }

  /** Also visits the rows that do not count. */
  void forEach(Visitor visitor, Visitor others) throws IOException, InterruptedException {
    held.sort(ORDER);
    PriorityQueue<Run> runs = new PriorityQueue<>((a, b) -> ORDER.compare(a.row(), b.row()));
    offer(new Run(held.iterator(), 0, 0), runs);
    for (int i = 0; i < runEnds.size(); i++) {
      int start = i == 0 ? 0 : runEnds.get(i - 1);
      offer(new Run(Collections.emptyIterator(), start, runEnds.get(i)), runs);
    }
    EncodedRow chosen = null;
    for (Run run = runs.poll(); run != null; run = runs.poll()) {
      EncodedRow row = run.row();
      offer(run, runs);
      if (chosen == null || !Arrays.equals(chosen.key(), row.key())) {
        if (chosen != null) {
          visitor.visit(chosen);
        }
        chosen = row;
      } else if (keepFirst) {
        others.visit(row);
      } else {
        others.visit(chosen);
        chosen = row;
      }
    }
    if (chosen != null) {
      visitor.visit(chosen);
    }
  }

  private static void offer(Run run, PriorityQueue<Run> runs) throws IOException {
    if (run.advance()) {
      runs.add(run);
    }
  }

  /** The keys that cut the rows into so many equal parts, or into fewer if rows are too few. */
  List<byte[]> quantiles(int parts) throws IOException, InterruptedException {
    AtomicLong count = new AtomicLong();
    forEach(row -> count.incrementAndGet());
    long total = count.getAndSet(0);
    List<byte[]> keys = new ArrayList<>();
    forEach(
        row -> {
          if (count.getAndIncrement() * parts >= (keys.size() + 1) * total) {
            keys.add(row.key());
          }
        });
    return keys;
  }

  @Override
  public void close() throws IOException {
    held.clear();
    memory.close();
    if (spill != null) {
      spill.close();
    }
  }

  /** Some rows in memory, and then a range of the spill's pieces. */
  private final class Run {
    private final int end;
    private Iterator<EncodedRow> rows;
    private int nextPiece;
    private @Nullable EncodedRow row;

    Run(Iterator<EncodedRow> rows, int start, int end) {
      this.rows = rows;
      nextPiece = start;
      this.end = end;
    }

    EncodedRow row() {
      return requireNonNull(row);
    }

    boolean advance() throws IOException {
      if (!rows.hasNext() && nextPiece < end) {
        Batch piece = requireNonNull(spill).read(nextPiece++);
        rows = IntStream.range(0, piece.size()).mapToObj(i -> stored(piece, i)).toList().iterator();
      }
      row = rows.hasNext() ? rows.next() : null;
      return row != null;
    }
  }

  private static EncodedRow stored(Batch piece, int row) {
    return new EncodedRow(
        (byte[]) requireNonNull(piece.column(0).get(row)),
        (byte[]) requireNonNull(piece.column(1).get(row)),
        ((LongVector) piece.column(2)).values()[row]);
  }
}
