package io.millrace.components.core.keys;

import io.millrace.api.Memory;
import io.millrace.api.Spill;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Schema;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * Batches by their position, in memory while the budget lasts and then on disk. For many threads.
 */
public final class KeptBatches {
  private final Scratch scratch;
  private final Schema schema;
  private final Memory memory;
  private final ConcurrentSkipListMap<Long, Kept> batches = new ConcurrentSkipListMap<>();
  private @Nullable Spill spill;

  /**
   * One batch, which is either in memory or has a number in the spill file.
   *
   * @param span how many positions its rows were chosen from
   */
  public record Kept(long position, int span, @Nullable Batch rows, int number) {}

  public KeptBatches(Scratch scratch, Schema schema) {
    this.scratch = scratch;
    this.schema = schema;
    memory = scratch.memory();
  }

  public void add(Batch rows, long position, int span) throws IOException {
    long bytes = rows.bytes();
    // Whoever holds the keys of these rows gains more from memory.
    boolean fits = memory.reserved() + bytes < memory.budget() / 8 && memory.tryReserve(bytes);
    batches.put(
        position,
        fits
            ? new Kept(position, span, BatchBuilder.copyOf(rows), -1)
            : new Kept(position, span, null, spill().write(rows)));
  }

  /** Takes the batch with the least position, or returns null if none is left. */
  public @Nullable Kept poll() {
    Map.Entry<Long, Kept> first = batches.pollFirstEntry();
    return first == null ? null : first.getValue();
  }

  public Batch read(Kept kept) throws IOException {
    return kept.rows() != null ? kept.rows() : spill().read(kept.number());
  }

  private synchronized Spill spill() throws IOException {
    if (spill == null) {
      spill = scratch.spill(schema);
    }
    return spill;
  }
}
