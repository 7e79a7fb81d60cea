package io.millrace.components.core.keys;

import io.millrace.api.Splits;
import io.millrace.api.data.Batch;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads splits one after another on this thread, a batch at a time. */
public final class SplitReader {
  private final Splits splits;
  private final Deque<Batch> waiting = new ArrayDeque<>();
  private boolean ended;

  /** The splits may emit only on their main output, and reject nothing. */
  public SplitReader(Splits splits) {
    this.splits = splits;
  }

  /** Returns the next batch that has rows, or null after the last. */
  public @Nullable Batch next() throws IOException {
    try {
      while (waiting.isEmpty() && !ended) {
        Splits.Split split = splits.next();
        ended = split == null;
        waiting.addAll(split == null ? List.of() : Pieces.read(split));
        waiting.removeIf(batch -> batch.size() == 0);
      }
    } catch (IOException | RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IOException(e);
    }
    return waiting.poll();
  }
}
