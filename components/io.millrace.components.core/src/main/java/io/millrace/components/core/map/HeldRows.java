package io.millrace.components.core.map;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Memory;
import io.millrace.api.RunContext;
import io.millrace.api.Spill;
import io.millrace.api.Transform;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Schema;
import io.millrace.components.core.keys.KeyTable;
import io.millrace.components.core.keys.Scratch;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Batches that are kept for later and read in order: in memory while the budget lasts, then on
 * disk.
 */
final class HeldRows implements Closeable {
  private final Schema schema;
  private final ToLongFunction<Batch> cost;
  private final Scratch scratch;
  private final Memory memory;
  private final List<Block> blocks = new ArrayList<>();
  private @Nullable Spill spill;
  private long totalCost;

  private static final class Block implements Comparable<Block> {
    private final long position;
    private @Nullable Batch rows;
    private int number;

    Block(long position, Batch rows) {
      this.position = position;
      this.rows = rows;
    }

    @Override
    public int compareTo(Block other) {
      return Long.compare(position, other.position);
    }
  }

  /** Takes the batches in order. */
  interface Reader {
    void read(Batch rows) throws IOException;
  }

  /**
   * Creates an empty store.
   *
   * @param cost the bytes to reserve for a batch
   */
  HeldRows(Schema schema, ToLongFunction<Batch> cost, RunContext context) {
    this.schema = schema;
    this.cost = cost;
    scratch = new Scratch(context);
    memory = scratch.memory();
  }

  /** Returns what one thread adds its batches to. */
  Writer writer() {
    return new Writer();
  }

  synchronized boolean isOnDisk() {
    return spill != null;
  }

  synchronized long totalCost() {
    return totalCost;
  }

  /** Moves the rows to disk, where all later ones go too. */
  synchronized void moveToDisk() throws IOException {
    if (spill == null) {
      spill = scratch.spill(schema);
      for (Block block : blocks) {
        block.number = spill.write(requireNonNull(block.rows));
        block.rows = null;
      }
      memory.release(memory.reserved());
    }
  }

  private void add(Batch rows, long position) throws IOException {
    Block block = new Block(position, rows);
    Spill file = admit(block, cost.applyAsLong(rows));
    if (file != null) {
      block.number = file.write(rows);
      block.rows = null;
    }
  }

  /** Returns the file that the caller must write the block to, if it cannot stay in memory. */
  private synchronized @Nullable Spill admit(Block block, long bytes) throws IOException {
    totalCost += bytes;
    if (spill == null && (totalCost > 2 * KeyTable.MOST_BYTES || !memory.tryReserve(bytes))) {
      moveToDisk();
    }
    blocks.add(block);
    return spill;
  }

  /** Hands over every row, once, after all writers have ended. */
  void drain(Reader reader) throws IOException {
    drain(0, 1, reader);
    blocks.clear();
  }

  private synchronized List<Block> stretch(int index, int count) {
    Collections.sort(blocks);
    long size = blocks.size();
    return List.copyOf(
        blocks.subList((int) (size * index / count), (int) (size * (index + 1) / count)));
  }

  /** The same for one of so many stretches of the rows, which threads may take at one time. */
  void drain(int index, int count, Reader reader) throws IOException {
    for (Block block : stretch(index, count)) {
      Batch rows = block.rows != null ? block.rows : requireNonNull(spill).read(block.number);
      block.rows = null;
      reader.read(rows);
    }
  }

  @Override
  public void close() throws IOException {
    scratch.close();
  }

  /** Copies batches, and makes one block of small ones that follow each other without a gap. */
  final class Writer implements Transform.Worker {
    private final BatchBuilder pending = new BatchBuilder(schema);
    private long start;

    @Override
    public void accept(Batch rows, long position) throws IOException {
      if (position != start + pending.size()) {
        end();
        start = position;
      }
      pending.addAll(rows);
      if (pending.size() >= Batch.TARGET_ROWS / 2 || pending.bytes() >= Batch.TARGET_BYTES / 2) {
        end();
      }
    }

    /** Adds rows right after the last. */
    void append(Batch rows) throws IOException {
      accept(rows, start + pending.size());
    }

    @Override
    public void end() throws IOException {
      if (pending.size() > 0) {
        Batch block = pending.build();
        add(block, start);
        start += block.size();
      }
    }
  }
}
