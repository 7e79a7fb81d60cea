package io.millrace.components.control.code;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.api.data.Batch;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Script;
import io.millrace.api.expression.Thrown;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hands statements the rows of one batch after another, and keeps what they make of each. */
class InputRows extends Script.Rows {
  private record Rejected(int row, String code, String message) {}

  private final Script script;
  private final OutputColumns columns;
  private final List<Rejected> rejected = new ArrayList<>();
  private @Nullable Batch batch;
  private int size;

  InputRows(Script script) {
    this.script = script;
    columns = new OutputColumns(script);
  }

  final void take(Batch rows) {
    batch = rows;
    size = rows.size();
    index = -1;
    columns.expect(size);
  }

  /** Called when the statements have passed a batch's last row. Returns whether it took another. */
  boolean takeNext() {
    return false;
  }

  @Override
  public final boolean next() {
    if (++index < size) {
      return true;
    }
    index = size;
    return takeNext() && ++index < size;
  }

  @Override
  public final Batch batch(String variable) {
    return requireNonNull(batch);
  }

  @Override
  public final void set(int slot, String column, @Nullable Object value) {
    columns.set(slot, column, value);
  }

  @Override
  public final void emit() {
    columns.endRow(index);
  }

  @Override
  public final void fail(Throwable cause) {
    columns.discardRow();
    String reason = Thrown.reason(cause, script.main(), this, Set.of(Expression.ROW));
    rejected.add(new Rejected(index, Thrown.code(cause), reason));
  }

  /** Passes on what became of the batch that was taken last. */
  final void deliver(Output output) {
    if (index < size) {
      throw leftEarly();
    }
    for (Rejected row : rejected) {
      output.reject(requireNonNull(batch), row.row(), row.code(), row.message());
    }
    rejected.clear();
    output.emit(columns.build(batch));
  }

  static JobException leftEarly() {
    return new JobException(
        "the code left the loop over its rows, which would lose the rest; 'continue' drops one row, and 'throw' rejects it");
  }
}
