package io.millrace.components.core.sort;

import io.millrace.api.Memory;
import io.millrace.api.Spill;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Sorted rows in blocks, on the heap or on disk. It is written once, and then read once. */
abstract class Run {
  private long rows;
  private long largestBlock;

  final void add(Batch block, long bytes) throws IOException {
    rows += block.size();
    largestBlock = Math.max(largestBlock, bytes);
    store(block);
  }

  final long rows() {
    return rows;
  }

  /** The heap that reading the run takes. */
  final long largestBlock() {
    return largestBlock;
  }

  /** Copies a block, whose arrays the caller may then reuse. */
  abstract void store(Batch block) throws IOException;

  /** Returns the next block, or null after the last. */
  abstract @Nullable Batch next() throws IOException;

  abstract boolean isIn(Spill spill);

  /** A run that gives its memory back as it is read. */
  static final class OnHeap extends Run {
    private final Deque<Batch> blocks = new ArrayDeque<>();
    private final Memory memory;
    private long reserved;

    OnHeap(Memory memory, long reserved) {
      this.memory = memory;
      this.reserved = reserved;
    }

    @Override
    void store(Batch block) {
      blocks.add(BatchBuilder.copyOf(block));
    }

    @Override
    @Nullable Batch next() {
      long share = reserved / Math.max(1, blocks.size());
      memory.release(share);
      reserved -= share;
      return blocks.poll();
    }

    @Override
    boolean isIn(Spill spill) {
      return false;
    }
  }

  /** A run in a file that it shares with others. */
  static final class OnDisk extends Run {
    private final Spill spill;
    private int[] numbers = new int[16];
    private int written;
    private int read;

    OnDisk(Spill spill) {
      this.spill = spill;
    }

    @Override
    void store(Batch block) throws IOException {
      if (written == numbers.length) {
        numbers = Arrays.copyOf(numbers, 2 * written);
      }
      numbers[written++] = spill.write(block);
    }

    @Override
    @Nullable Batch next() throws IOException {
      return read < written ? spill.read(numbers[read++]) : null;
    }

    @Override
    boolean isIn(Spill other) {
      return spill.equals(other);
    }
  }
}
