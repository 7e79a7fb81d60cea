package io.millrace.components.core.aggregate;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Memory;
import io.millrace.api.RunContext;
import io.millrace.api.data.Batch;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.components.core.keys.KeyTable;
import io.millrace.components.core.keys.Partitions;
import io.millrace.components.core.keys.Run;
import io.millrace.components.core.keys.Scratch;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Groups rows within the memory budget. Each thread fills a table of its own, and empties it into
 * partitions on disk when the budget is used up. In the end each partition is grouped in the same
 * way, until one fits.
 */
final class Grouping implements Closeable {
  private static final int PARTITIONS = 128;

  /** After a table that did not halve its rows, this many times as many go to disk ungrouped. */
  private static final int UNGROUPED_SPELL = 32;

  private final List<DataType> keyTypes;
  private final List<Measure> measures;
  private final RunContext context;
  private final Scratch scratch;
  private final int level;
  private final List<Share> shares = new ArrayList<>();
  private @Nullable Partitions partitions;
  private volatile long groupsOfLastPartition;

  /** Takes some of the groups, each of them complete. */
  interface Reader {
    void read(Groups groups) throws IOException;
  }

  Grouping(List<DataType> keyTypes, List<Measure> measures, RunContext context) {
    this(keyTypes, measures, context, 0);
  }

  private Grouping(List<DataType> keyTypes, List<Measure> measures, RunContext context, int level) {
    this.keyTypes = keyTypes;
    this.measures = measures;
    this.context = context;
    this.level = level;
    scratch = new Scratch(context);
  }

  Share newShare() {
    Share share = new Share();
    shares.add(share);
    return share;
  }

  /** Returns a share for whoever adds more once the threads have ended. */
  Share firstShare() {
    return shares.isEmpty() ? newShare() : shares.get(0);
  }

  /**
   * Ends the input. Returns all groups if they fit in memory; if not, {@link #readSpilled} has
   * them.
   */
  @Nullable Groups end() throws IOException {
    Share first = firstShare();
    for (int i = 1; i < shares.size() && partitions == null; i++) {
      Groups groups = shares.get(i).take();
      for (int batch = 0; batch < groups.batches(); batch++) {
        first.merge(groups.state(batch));
      }
      shares.get(i).release();
    }
    if (partitions == null) {
      return first.take();
    }
    for (Share share : shares) {
      share.spill();
    }
    return null;
  }

  /** Hands over the groups part by part, in no order, from several threads at once. */
  void readSpilled(Reader reader) throws IOException {
    List<Run> runs = requireNonNull(partitions).end();
    if (level == 0) {
      scratch.inParallel(runs.size(), index -> regroup(runs.get(index), reader));
    } else {
      for (Run run : runs) {
        regroup(run, reader);
      }
    }
  }

  private void regroup(Run run, Reader reader) throws IOException {
    try (Grouping part = new Grouping(keyTypes, measures, context, level + 1)) {
      // The partitions are alike, so the last one tells how many groups to make room for.
      part.firstShare().table.expect((int) Math.min(groupsOfLastPartition, run.rows()));
      for (int block = 0; block < run.blocks(); block++) {
        part.firstShare().merge(run.read(block));
      }
      groupsOfLastPartition =
          part.partitions == null ? part.firstShare().table.size() * 17L / 16 : 0;
      part.read(reader);
    }
  }

  /** Ends the input, and hands over the groups wherever they are. */
  void read(Reader reader) throws IOException {
    Groups groups = end();
    if (groups == null) {
      readSpilled(reader);
    } else {
      reader.read(groups);
    }
  }

  private synchronized Partitions partitions(Schema schema) throws IOException {
    if (partitions == null) {
      partitions = new Partitions(scratch, schema, PARTITIONS, level);
    }
    return partitions;
  }

  @Override
  public void close() throws IOException {
    scratch.close();
  }

  /** One thread's part of the groups. */
  final class Share {
    private final Memory memory = scratch.memory();
    private GroupTable table = new GroupTable(keyTypes, measures);
    private long rowsInTable;
    private long rowsToLeaveUngrouped;

    /** Returns which rows may be their group's first, or null if all may. */
    boolean @Nullable [] add(Batch rows, int[] keyColumns, long position) throws IOException {
      if (rowsToLeaveUngrouped > 0) {
        rowsToLeaveUngrouped -= rows.size();
        write(table.singly(rows, keyColumns, position));
        return null;
      }
      rowsInTable += rows.size();
      boolean[] firsts = table.add(rows, keyColumns, position);
      account();
      return firsts;
    }

    /**
     * Adds one to a {@link Count} for each row that starts with a group's keys and is not skipped.
     */
    synchronized void count(int accumulator, Batch rows, boolean @Nullable [] skipped)
        throws IOException {
      int[] groups = table.groupsOf(rows);
      ((Count) table.accumulators()[accumulator]).count(groups, skipped);
      account();
    }

    private void merge(Batch state) throws IOException {
      table.merge(state);
      account();
    }

    private void account() throws IOException {
      long bytes = table.bytes();
      // As much again is needed while the arrays grow.
      long more = 2 * bytes - memory.reserved();
      if (more <= 0 || (bytes < KeyTable.MOST_BYTES && memory.tryReserve(more))) {
        return;
      }
      if (table.size() > 1 && level < Partitions.LEVELS) {
        spill();
      } else {
        memory.reserve(more); // Parting these groups would not make them smaller.
      }
    }

    private void spill() throws IOException {
      if (rowsInTable < 2L * table.size()) {
        rowsToLeaveUngrouped = UNGROUPED_SPELL * rowsInTable;
      }
      rowsInTable = 0;
      write(take());
      release();
    }

    private void write(Groups groups) throws IOException {
      Partitions target = partitions(table.stateSchema());
      for (int batch = 0; batch < groups.batches(); batch++) {
        Batch state = groups.state(batch);
        target.add(state, table.keysOf(state));
      }
    }

    private Groups take() {
      Groups groups = table.end();
      table = new GroupTable(keyTypes, measures);
      return groups;
    }

    private void release() {
      memory.release(memory.reserved());
    }
  }
}
