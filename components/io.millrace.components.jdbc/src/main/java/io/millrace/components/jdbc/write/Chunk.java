package io.millrace.components.jdbc.write;

import io.millrace.api.Rejects;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.ObjectVector;
import io.millrace.api.data.Vector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The rows that go to the database together, and what it refused of them. */
final class Chunk {
  private static final int BYTES_PER_VECTOR = 100;
  private static final int BYTES_PER_VALUE = 12;

  private final List<Piece> pieces = new ArrayList<>();
  private final Set<byte[]> counted = Collections.newSetFromMap(new IdentityHashMap<>());
  private final SortedMap<Integer, Refusal> refusals = new TreeMap<>();
  private final Inflow inflow = new Inflow();
  private int size;
  private long bytes;
  private @Nullable Batch merged;
  private @Nullable BitSet repeats;

  private record Refusal(String code, String message) {}

  /** Adds rows, unless the chunk has ended. */
  boolean offer(Piece piece) {
    synchronized (inflow) {
      if (!inflow.offer(piece.stored())) {
        return false;
      }
      pieces.add(piece);
      size += piece.input().size();
    }
    Batch input = piece.input();
    for (int index = 0; index < input.schema().size(); index++) {
      weigh(input.column(index));
    }
    for (int index = 0; index < piece.stored().schema().size(); index++) {
      Vector stored = piece.stored().column(index);
      if (index >= input.schema().size() || stored != input.column(index)) {
        weigh(stored);
      }
    }
    return true;
  }

  /** Has {@link #offer} keep pace with the reader of {@link #batches}. */
  void pace() {
    inflow.pace();
  }

  void end() {
    inflow.end();
  }

  /** Counts what a column keeps alive, such as all of the array that its text is a part of. */
  private void weigh(Vector vector) {
    bytes +=
        BYTES_PER_VECTOR
            + (vector instanceof ObjectVector
                ? vector.bytes()
                : (long) BYTES_PER_VALUE * vector.size());
    if (vector instanceof BytesVector text && counted.add(text.data())) {
      bytes += text.data().length;
    }
  }

  int size() {
    return size;
  }

  long bytes() {
    return bytes;
  }

  /** The rows as they come. They can be read once, and only then is {@link #size} final. */
  Iterable<Batch> batches() {
    return () -> inflow;
  }

  /** Returns all rows as one batch, whose indexes are those of {@link #reject}. */
  Batch merged() {
    if (merged == null) {
      merged = merge();
    }
    return merged;
  }

  /** The rows whose key may be an earlier row's. Every call must give the same key. */
  BitSet repeats(int[] key) {
    if (repeats == null) {
      repeats = Keys.repeats(merged(), key);
    }
    return repeats;
  }

  private Batch merge() {
    inflow.awaitEnd();
    if (pieces.size() == 1) {
      return pieces.get(0).stored();
    }
    BatchBuilder all = new BatchBuilder(pieces.get(0).stored().schema(), size);
    for (Piece piece : pieces) {
      all.addAll(piece.stored());
    }
    return all.build();
  }

  void reject(int row, String code, String message) {
    refusals.put(row, new Refusal(code, message));
  }

  /** Hands the rejected rows over, in the input's order, and lets go of all. */
  void report(Rejects rejects) {
    int start = 0;
    for (Piece piece : pieces) {
      int end = start + piece.input().size();
      for (Map.Entry<Integer, Refusal> row : refusals.subMap(start, end).entrySet()) {
        rejects.reject(
            piece.input(), row.getKey() - start, row.getValue().code(), row.getValue().message());
      }
      start = end;
    }
    // A dead chunk in the heap's old part would keep its rows alive through young collections.
    pieces.clear();
    counted.clear();
    merged = null;
  }
}
