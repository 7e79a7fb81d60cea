package io.millrace.components.control.code;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Output;
import io.millrace.api.data.Batch;
import io.millrace.api.expression.Script;
import org.jspecify.annotations.Nullable;

/** Takes the rows of statements that have no input, if they make any. */
final class MadeRows extends Script.Rows {
  private final OutputColumns columns;
  private final @Nullable Output output;
  private final boolean singly;
  private @Nullable RuntimeException downstream;

  private MadeRows(Script script, @Nullable Output output) {
    this.output = output;
    columns = new OutputColumns(script);
    singly = output != null && output.wantsSingleRows();
  }

  /** Runs the statements once. */
  static void run(Script script, @Nullable Output output) throws InterruptedException {
    MadeRows rows = new MadeRows(script, output);
    try {
      script.run(rows);
    } catch (InterruptedException e) {
      throw e;
    } catch (Exception | StackOverflowError e) {
      throw requireNonNullElse(rows.downstream, RowScripts.failure(e, script, rows));
    }
    rows.flush();
  }

  @Override
  public void set(int slot, String column, @Nullable Object value) {
    columns.set(slot, column, value);
  }

  @Override
  public void emit() {
    columns.endRow(0);
    if (singly || columns.isFull()) {
      flush();
    }
  }

  /** A failure further on stands, even if the statements catch it. */
  private void flush() {
    try {
      if (output != null && downstream == null) {
        output.emit(columns.build(null));
      }
    } catch (RuntimeException e) {
      downstream = e;
    }
    if (downstream != null) {
      throw downstream;
    }
  }

  @Override
  public boolean next() {
    return false;
  }

  @Override
  public Batch batch(String variable) {
    throw new IllegalStateException("there is no input");
  }

  @Override
  public void fail(Throwable cause) {
    throw new IllegalStateException("there is no input", cause);
  }
}
