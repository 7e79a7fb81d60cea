package io.millrace.components.core.map;

import io.millrace.api.Output;
import io.millrace.api.RunContext;
import io.millrace.api.data.Batch;
import io.millrace.api.expression.Frame;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Emits all that was made from an input row, or rejects the row and emits none of it. While more
 * matches of a row may follow, what it has given so far is held back, on disk if need be.
 */
final class Delivery implements Closeable {
  private static final int NO_ROW = -1;

  private final List<OutputPlan> outputs;
  private final Output target;
  private final RunContext context;
  private final @Nullable Held[] held;

  /** The origin of the input row that may go on in the next piece. */
  private int openRow = NO_ROW;

  private boolean openRowFailed;

  private record Held(HeldRows rows, HeldRows.Writer writer) {}

  Delivery(List<OutputPlan> outputs, Output target, RunContext context) {
    this.outputs = outputs;
    this.target = target;
    this.context = context;
    held = new Held[outputs.size()];
  }

  /** Whether a piece starts with more of the input row that the one before ended with. */
  boolean continuesRow(Joined joined) {
    return joined.origin(0) == openRow;
  }

  /** Delivers what the outputs got of a piece, and returns whether its last row was rejected. */
  boolean deliver(Joined joined, Frame frame, Router.Routed[] routed) throws IOException {
    if (!continuesRow(joined)) {
      endRow();
    }
    int size = joined.size();
    boolean[] rejected = frame.hasFailures() || openRowFailed ? reject(joined, frame) : null;
    int open = size;
    while (!joined.isLast() && open > 0 && joined.origin(open - 1) == joined.origin(size - 1)) {
      open--;
    }
    if (rejected != null && rejected[0]) {
      close();
    }
    if (open > 0) {
      endRow();
    }
    for (int i = 0; i < routed.length; i++) {
      Batch finished = part(routed[i], 0, open, rejected, size);
      if (finished.size() > 0) {
        target.emit(outputs.get(i).name(), finished);
      }
      if (open < size) {
        hold(i, part(routed[i], open, size, rejected, size));
      }
    }
    boolean lastRejected = rejected != null && rejected[size - 1];
    openRow = open < size ? joined.origin(open) : NO_ROW;
    openRowFailed = open < size && lastRejected;
    return lastRejected;
  }

  /** Emits what was held of the open row, which is now known to have ended. */
  void endRow() throws IOException {
    for (int i = 0; i < held.length; i++) {
      Held some = held[i];
      if (some != null) {
        String name = outputs.get(i).name();
        some.writer().end();
        some.rows().drain(rows -> target.emit(name, rows));
      }
    }
    close();
    openRow = NO_ROW;
    openRowFailed = false;
  }

  /** Rejects each input row that has a failure, and marks every joined row of it. */
  private boolean[] reject(Joined joined, Frame frame) {
    boolean[] rejected = new boolean[joined.size()];
    int from = 0;
    while (from < rejected.length) {
      Frame.Failure failure = null;
      int to = from;
      for (; to < rejected.length && joined.origin(to) == joined.origin(from); to++) {
        failure = failure == null ? frame.failure(to) : failure;
      }
      boolean rejectedBefore = from == 0 && openRowFailed;
      if (failure != null && !rejectedBefore) {
        target.reject(joined.table(0), from, failure.code(), failure.message());
      }
      Arrays.fill(rejected, from, to, failure != null || rejectedBefore);
      from = to;
    }
    return rejected;
  }

  /** Returns the rows that were made from a range of the joined rows, but for rejected ones. */
  private static Batch part(
      Router.Routed routed, int from, int to, boolean @Nullable [] rejected, int size) {
    if (rejected == null && to - from == size) {
      return routed.rows();
    }
    int[] kept = new int[routed.rows().size()];
    int count = 0;
    for (int row = 0; row < kept.length; row++) {
      int source = routed.source(row);
      if (source >= from && source < to && (rejected == null || !rejected[source])) {
        kept[count++] = row;
      }
    }
    return routed.rows().select(kept, count);
  }

  private void hold(int output, Batch rows) throws IOException {
    if (rows.size() == 0) {
      return;
    }
    Held some = held[output];
    if (some == null) {
      HeldRows store = new HeldRows(rows.schema(), Batch::bytes, context);
      some = new Held(store, store.writer());
      held[output] = some;
    }
    some.writer().append(rows);
  }

  /** Drops what is held. */
  @Override
  public void close() throws IOException {
    for (int i = 0; i < held.length; i++) {
      Held some = held[i];
      if (some != null) {
        held[i] = null;
        some.rows().close();
      }
    }
  }
}
