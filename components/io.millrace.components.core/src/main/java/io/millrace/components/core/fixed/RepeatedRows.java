package io.millrace.components.core.fixed;

import io.millrace.api.Output;
import io.millrace.api.data.Batch;

/** The same rows, a number of times over. */
final class RepeatedRows extends NumberedRows {
  private final Batch table;

  RepeatedRows(Batch table, long times) {
    super(table.schema(), times * table.size());
    this.table = table;
  }

  @Override
  void emit(long first, int count, Output output) {
    int[] rows = new int[count];
    for (int i = 0; i < count; i++) {
      rows[i] = (int) ((first + i) % table.size());
    }
    output.emit(table.select(rows, count));
  }
}
