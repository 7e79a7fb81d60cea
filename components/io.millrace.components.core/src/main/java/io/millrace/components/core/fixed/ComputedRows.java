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

  /** Without {@code samples}, the columns that have no expression are null. */
  ComputedRows(RowValues values, long total, @Nullable SampleValues samples, RunContext context) {
    super(values.schema(), total);
    this.values = values;
    this.samples = samples;
    this.context = context;
  }

  @Override
  void emit(long first, int count, Output output) {
    if (!context.rowAtATime()) {
      compute(first + 1, count, output, output::emit);
      return;
    }
    // Expressions with side effects, such as two uses of a sequence, expect whole rows in turn.
    BatchBuilder rows = new BatchBuilder(schema());
    for (int row = 1; row <= count; row++) {
      compute(first + row, 1, output, rows::addAll);
      if (rows.isFull() || (row == count && rows.size() > 0)) {
        output.emit(rows.build());
      }
    }
  }

  private void compute(long first, int count, Output rejects, Consumer<Batch> target) {
    Frame frame = Frame.of(Batch.of(NUMBER, count, Columns.numbers(first, count)));
    SampleValues others = samples;
    Batch rows =
        others == null
            ? values.evaluate(frame)
            : values.evaluate(frame, index -> others.column(schema().column(index), first, count));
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
