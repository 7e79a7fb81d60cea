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
 * Puts partitioned rows back in order. The last column of each run is a long from 0 that never
 * falls, the row's position; rows of equal position come in the order of their runs.
 */
public final class RunMerge {
  /** The position after the last row. */
  public static final long END = Long.MAX_VALUE;

  private static final int MOST_OPEN_RUNS = 256;

  private final Schema schema;

  private final Reader[] readers;

  /** Each reader's next position, apart from the readers so that all stay in the cache. */
  private final long[] positions;

  /** A tournament: each node holds the reader that lost there, and node 0 the one that won all. */
  private final int[] losers;

  private RunMerge(Schema schema, List<Run> runs) throws IOException {
    this.schema = schema;
    readers = new Reader[runs.size()];
    positions = new long[Math.max(1, runs.size())];
    losers = new int[positions.length];
    positions[0] = END;
    for (int rank = 0; rank < readers.length; rank++) {
      readers[rank] = new Reader(runs.get(rank));
      positions[rank] = readers[rank].advance();
    }
    losers[0] = play(1);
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
    return positions[losers[0]];
  }

  /** The batch that holds the next row. */
  public Batch batch() {
    return readers[losers[0]].block;
  }

  /** The next row's index in {@link #batch}. */
  public int row() {
    return readers[losers[0]].row;
  }

  public void advance() throws IOException {
    int winner = losers[0];
    positions[winner] = readers[winner].advance();
    for (int node = (winner + losers.length) >> 1; node > 0; node >>= 1) {
      int other = losers[node];
      int swap = (winner ^ other) & isBefore(other, winner);
      losers[node] = other ^ swap;
      winner ^= swap;
    }
    losers[0] = winner;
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

  /** Fills in the losers below a node, and returns the winner. */
  private int play(int node) {
    if (node >= losers.length) {
      return node - losers.length;
    }
    int left = play(2 * node);
    int right = play(2 * node + 1);
    boolean leftWins = isBefore(left, right) != 0;
    losers[node] = leftWins ? right : left;
    return leftWins ? left : right;
  }

  /** Returns -1 for yes and 0 for no, without a branch, which could not be predicted. */
  private int isBefore(int reader, int other) {
    return (int) ((positions[reader] - positions[other] + ((reader - other) >> 31)) >> 63);
  }

  private static final class Reader {
    private final Run run;
    private Batch block = Batch.of(Schema.EMPTY, 0);
    private long[] positions = new long[0];
    private int nextBlock;
    private int row;

    Reader(Run run) {
      this.run = run;
    }

    /** Moves to the next row, and returns its position. */
    long advance() throws IOException {
      if (++row >= block.size()) {
        if (nextBlock == run.blocks()) {
          return END;
        }
        block = run.read(nextBlock++);
        positions = ((LongVector) block.column(run.schema().size() - 1)).values();
        row = 0;
      }
      return positions[row];
    }
  }
}
