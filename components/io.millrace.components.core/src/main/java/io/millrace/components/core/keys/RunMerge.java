package io.millrace.components.core.keys;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Puts partitioned rows back in order. The last column of each run is a long that never falls, the
 * row's position; rows of equal position come in the order of their runs.
 */
public final class RunMerge {
  /** The position after the last row. */
  public static final long END = Long.MAX_VALUE;

  private static final int MOST_OPEN_RUNS = 256;

  private final Schema schema;

  /** A binary heap with the next row's reader first. */
  private final Reader[] heap;

  private RunMerge(Schema schema, List<Run> runs) throws IOException {
    this.schema = schema;
    heap = new Reader[runs.size()];
    for (int rank = 0; rank < heap.length; rank++) {
      heap[rank] = new Reader(runs.get(rank), rank);
    }
    for (int parent = heap.length / 2 - 1; parent >= 0; parent--) {
      sink(parent);
    }
  }

  /** Opens runs that have ended; if there are very many, merges them into fewer first. */
  public static RunMerge of(Schema schema, List<Run> runs, Scratch scratch) throws IOException {
    if (runs.size() <= MOST_OPEN_RUNS) {
      return new RunMerge(schema, runs);
    }
    List<Run> longer = scratch.runs(schema, (runs.size() - 1) / MOST_OPEN_RUNS + 1);
    for (int i = 0; i < longer.size(); i++) {
      int from = i * MOST_OPEN_RUNS;
      RunMerge merge =
          new RunMerge(schema, runs.subList(from, Math.min(runs.size(), from + MOST_OPEN_RUNS)));
      while (merge.position() != END) {
        longer.get(i).add(merge.nextBatch());
      }
      longer.get(i).end();
    }
    return of(schema, longer, scratch);
  }

  /** Returns the schema with a last column for positions, under a name that no other has. */
  public static Schema withPosition(Schema schema) {
    String name = "position";
    while (schema.indexOf(name) >= 0) {
      name += "_";
    }
    List<Column> columns = new ArrayList<>(schema.columns());
    columns.add(Column.of(name, DataType.LONG));
    return new Schema(columns);
  }

  /** The next row's position, or {@link #END}. */
  public long position() {
    return heap.length == 0 ? END : heap[0].position;
  }

  /** The batch that holds the next row. */
  public Batch batch() {
    return heap[0].block;
  }

  /** The next row's index in {@link #batch}. */
  public int row() {
    return heap[0].row;
  }

  public void advance() throws IOException {
    heap[0].advance();
    sink(0);
  }

  /** Takes a batch of the next rows, which is empty at the end. */
  public Batch nextBatch() throws IOException {
    BatchBuilder rows = new BatchBuilder(schema, Batch.TARGET_ROWS / 4);
    while (position() != END && (rows.size() == 0 || !rows.isFull())) {
      rows.addRowFrom(batch(), row());
      advance();
    }
    return rows.build();
  }

  private void sink(int from) {
    Reader sinking = heap[from];
    int parent = from;
    for (int child = 2 * parent + 1; child < heap.length; child = 2 * parent + 1) {
      if (child + 1 < heap.length && heap[child + 1].isBefore(heap[child])) {
        child++;
      }
      if (!heap[child].isBefore(sinking)) {
        break;
      }
      heap[parent] = heap[child];
      parent = child;
    }
    heap[parent] = sinking;
  }

  private static final class Reader {
    private final Run run;
    private final int rank;
    private Batch block = Batch.of(Schema.EMPTY, 0);
    private long[] positions = new long[0];
    private int nextBlock;
    private int row;
    private long position;

    Reader(Run run, int rank) throws IOException {
      this.run = run;
      this.rank = rank;
      advance();
    }

    void advance() throws IOException {
      if (++row >= block.size()) {
        if (nextBlock == run.blocks()) {
          position = END;
          return;
        }
        block = run.read(nextBlock++);
        positions = ((LongVector) block.column(run.schema().size() - 1)).values();
        row = 0;
      }
      position = positions[row];
    }

    boolean isBefore(Reader other) {
      return position < other.position || (position == other.position && rank < other.rank);
    }
  }
}
