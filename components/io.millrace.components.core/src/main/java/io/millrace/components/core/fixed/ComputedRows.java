package io.millrace.components.core.fixed;

import io.millrace.api.Output;
import io.millrace.api.RunContext;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Frame;
import io.millrace.components.core.Columns;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Rows that are computed from their number, which expressions read as {@code row.number}. */
final class ComputedRows extends NumberedRows {
  static final Schema NUMBER = Schema.of(Column.of("number", DataType.LONG).asRequired());

  private final RowValues values;
  private final @Nullable SampleValues samples;
  private final RunContext context;
  private volatile int rowsAtOnce = 1;

  /** Without {@code samples}, the columns that have no expression are null. */
  ComputedRows(RowValues values, long total, @Nullable SampleValues samples, RunContext context) {
    super(values.schema(), total);
    this.values = values;
    this.samples = samples;
    this.context = context;
  }

  @Override
  void emit(long first, int count, Output output) {
    BatchBuilder gathered = new BatchBuilder(schema());
    for (int done = 0; done < count; ) {
      // Expressions with side effects, such as two uses of a sequence, expect whole rows in turn.
      int step = context.rowAtATime() ? 1 : Math.min(rowsAtOnce, count - done);
      compute(first + done + 1, step, output, step == count ? output::emit : gathered::addAll);
      done += step;
      boolean full = step == 1 ? gathered.isFull() : gathered.bytes() >= Batch.TARGET_BYTES;
      if (gathered.size() > 0 && (full || done == count)) {
        output.emit(gathered.build());
      }
    }
  }

  /**
   * Aims the next step at a batch's usual bytes. It grows slowly, since later rows may be larger.
   */
  private void measure(Batch rows) {
    long bytes = 1;
    for (String name : values.values().keySet()) {
      bytes += rows.column(schema().indexOf(name)).bytes();
    }
    long fitting = (long) Batch.TARGET_BYTES * rows.size() / bytes;
    rowsAtOnce = (int) Math.max(1, Math.min(fitting, Math.min(2L * rowsAtOnce, Batch.TARGET_ROWS)));
  }

  private void compute(long first, int count, Output rejects, Consumer<Batch> target) {
    Frame frame = Frame.of(Batch.of(NUMBER, count, Columns.numbers(first, count)));
    SampleValues others = samples;
    Batch rows =
        others == null
            ? values.evaluate(frame)
            : values.evaluate(frame, index -> others.column(schema().column(index), first, count));
    if (!context.rowAtATime()) {
      measure(rows);
    }
    int[] good = new int[count];
    int size = 0;
    for (int row = 0; row < count; row++) {
      Frame.Failure failure = frame.failure(row);
      if (failure == null) {
        good[size++] = row;
      } else {
        rejects.rejectRecord(
            rows.row(row),
            failure.code(),
            failure.message(),
            values.values().toString(),
            context.componentId(),
            first + row);
      }
    }
    if (size > 0) {
      target.accept(size == count ? rows : rows.select(good, size));
    }
  }
}
