package io.millrace.components.core;

import io.millrace.api.Output;
import io.millrace.api.Rejects;
import io.millrace.api.data.Batch;
import io.millrace.api.expression.Frame;

/** Sends some rows of a batch on, without copying them. */
public final class Routing {
  private Routing() {}

  /** Emits the first {@code count} of the given rows, which rise, if there are any. */
  public static void emit(Output output, String name, Batch batch, int[] rows, int count) {
    if (count > 0) {
      output.emit(name, chosen(batch, rows, count));
    }
  }

  private static Batch chosen(Batch batch, int[] risingRows, int count) {
    return count == batch.size() ? batch : batch.select(risingRows, count);
  }

  /** Emits the rows whose flag is as wanted. */
  public static void emit(
      Output output, String name, Batch batch, boolean[] flags, boolean wanted) {
    Batch rows = flagged(batch, flags, wanted);
    if (rows.size() > 0) {
      output.emit(name, rows);
    }
  }

  /** Returns the rows whose flag is as wanted. */
  public static Batch flagged(Batch batch, boolean[] flags, boolean wanted) {
    int[] rows = new int[batch.size()];
    int count = 0;
    for (int row = 0; row < rows.length; row++) {
      rows[count] = row;
      count += flags[row] == wanted ? 1 : 0;
    }
    return chosen(batch, rows, count);
  }

  /** Rejects the input rows that failed in the frame, and emits the others of {@code result}. */
  public static void emitOrReject(Output output, Batch input, Frame frame, Batch result) {
    if (frame.hasFailures()) {
      emit(output, Output.MAIN, result, reject(output, input, frame), false);
    } else {
      output.emit(result);
    }
  }

  /** Rejects the input rows that failed in the frame, and returns which those are. */
  public static boolean[] reject(Rejects rejects, Batch input, Frame frame) {
    boolean[] failed = new boolean[input.size()];
    for (int row = 0; row < failed.length; row++) {
      Frame.Failure failure = frame.failure(row);
      if (failure != null) {
        failed[row] = true;
        rejects.reject(input, row, failure.code(), failure.message());
      }
    }
    return failed;
  }
}
