package io.millrace.runtime.flow;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Memory;
import io.millrace.api.Spill;
import io.millrace.api.Splits;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Schema;
import io.millrace.runtime.spill.SpillFile;
import io.millrace.runtime.state.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that wait for their reader, in order: on the heap while there is room, then on disk. */
public final class HeldRows implements AutoCloseable {
  private static final int BATCHES_IN_A_SPLIT = 8;

  /** Waiting rows are read once, so they leave most of the budget to sorts and lookups. */
  private static final int SHARE_OF_BUDGET = 4;

  private final Schema schema;
  private final Run run;
  private final Memory memory;
  private final BatchBuilder newest;
  private final List<Batch> onHeap = new ArrayList<>();
  private @Nullable Spill onDisk;

  HeldRows(Schema schema, Run run) {
    this.schema = schema;
    this.run = run;
    memory = run.memory().open();
    newest = new BatchBuilder(schema);
  }

  void add(Batch batch) throws IOException {
    newest.addAll(batch);
    if (newest.size() >= Batch.TARGET_ROWS / 2 || newest.bytes() >= Batch.TARGET_BYTES) {
      store();
    }
  }

  private void store() throws IOException {
    long bytes = newest.bytes();
    Batch batch = newest.build();
    if (onDisk == null
        && memory.reserved() + bytes <= memory.budget() / SHARE_OF_BUDGET
        && memory.tryReserve(bytes)) {
      onHeap.add(batch);
      return;
    }
    if (onDisk == null) {
      onDisk = SpillFile.create(run.spillDirectory(), schema);
    }
    onDisk.write(batch);
  }

  /** Ends the adding, and returns the number of batches. */
  public int seal() throws IOException {
    if (newest.size() > 0) {
      store();
    }
    return onHeap.size() + (onDisk == null ? 0 : onDisk.size());
  }

  public Batch batch(int number) throws IOException {
    return number < onHeap.size()
        ? onHeap.get(number)
        : requireNonNull(onDisk).read(number - onHeap.size());
  }

  /** Returns the rows as pieces that emit them on an output. Closing those closes this. */
  Splits replay(String outputName) throws IOException {
    int count = seal();
    return new Splits() {
      private volatile int handedOut;

      @Override
      public @Nullable Split next() {
        int first = handedOut;
        int end = Math.min(count, first + BATCHES_IN_A_SPLIT);
        handedOut = end;
        return first == end
            ? null
            : output -> {
              for (int number = first; number < end; number++) {
                output.emit(outputName, batch(number));
              }
            };
      }

      @Override
      public double progress() {
        return (double) handedOut / count;
      }

      @Override
      public void close() throws IOException {
        HeldRows.this.close();
      }
    };
  }

  @Override
  public void close() throws IOException {
    onHeap.clear();
    memory.close();
    if (onDisk != null) {
      onDisk.close();
      onDisk = null;
    }
  }
}
