package io.millrace.components.core.keys;

import io.millrace.api.Spill;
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
  private final Spill spill;
  private final long blockBytes;
  private final BatchBuilder pending;
  private long pendingBytes;
  private int[] blocks = new int[4];
  private int blockCount;
  private long rowCount;

  Run(Spill spill, Schema schema, long blockBytes) {
    this.spill = spill;
    this.blockBytes = blockBytes;
    pending = new BatchBuilder(schema);
  }

  /** Adds a range of rows that take about {@code rowBytes} each. */
  synchronized void add(Batch rows, int from, int to, long rowBytes) throws IOException {
    int step = (int) Math.max(1, Math.min(Batch.TARGET_ROWS, blockBytes / 4 / rowBytes));
    for (int start = from; start < to; start += step) {
      int end = Math.min(to, start + step);
      pending.addRange(rows, start, end);
      pendingBytes += rowBytes * (end - start);
      if (pending.bytes() > blockBytes) {
        end(); // Rows far above the average made the arrays too large to keep.
      } else if (pending.size() >= Batch.TARGET_ROWS || pendingBytes >= blockBytes / 3) {
        write(pending.view());
        pending.clear();
      }
    }
  }

  /** Writes the rows that still wait for their block to fill. Call it before reading. */
  synchronized void end() throws IOException {
    write(pending.build());
  }

  public synchronized long rows() {
    return rowCount;
  }

  public synchronized int blocks() {
    return blockCount;
  }

  /** Reads a block, which is never empty. */
  public synchronized Batch read(int block) throws IOException {
    return spill.read(blocks[block]);
  }

  private void write(Batch block) throws IOException {
    if (blockCount == blocks.length) {
      blocks = Arrays.copyOf(blocks, 2 * blockCount);
    }
    if (block.size() > 0) {
      blocks[blockCount++] = spill.write(block);
      rowCount += block.size();
    }
    pendingBytes = 0;
  }
}
