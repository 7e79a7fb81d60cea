package io.millrace.components.core.keys;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Schema;
import java.io.IOException;
import java.util.Arrays;

/**
 * Rows on disk, in the order in which they were added, in blocks so small that many runs can be
 * written or read at once. Many threads may add to one.
 */
public final class Run {
  private final RunFile file;
  private final BatchBuilder pending;
  private int[] blocks = new int[4];
  private int blockCount;

  Run(RunFile file) {
    this.file = file;
    pending = new BatchBuilder(file.schema());
  }

  public Schema schema() {
    return file.schema();
  }

  public void add(Batch rows) throws IOException {
    if (rows.size() > 0) {
      add(rows, 0, rows.size(), rows.bytes() / rows.size() + 1);
    }
  }

  /** Adds a range of rows that take about {@code rowBytes} each. */
  synchronized void add(Batch rows, int from, int to, long rowBytes) throws IOException {
    int step = (int) Math.max(1, Math.min(Batch.TARGET_ROWS, file.blockBytes() / 2 / rowBytes));
    for (int start = from; start < to; start += step) {
      pending.addRange(rows, start, Math.min(to, start + step));
      if (pending.size() >= Batch.TARGET_ROWS || pending.bytes() >= file.blockBytes()) {
        end();
      }
    }
  }

  /** Writes the rows that still wait for their block to fill. Call it before reading. */
  public synchronized void end() throws IOException {
    if (pending.size() > 0) {
      write(pending.build());
    }
  }

  public synchronized int blocks() {
    return blockCount;
  }

  /** Reads a block, which is never empty. */
  public synchronized Batch read(int block) throws IOException {
    return file.spill().read(blocks[block]);
  }

  private void write(Batch block) throws IOException {
    if (blockCount == blocks.length) {
      blocks = Arrays.copyOf(blocks, 2 * blockCount);
    }
    blocks[blockCount++] = file.spill().write(block);
  }
}
