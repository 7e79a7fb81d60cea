package io.millrace.components.core.fixed;

import io.millrace.api.Output;
import io.millrace.api.Planner;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of an inline table. */
final class LiteralRows extends NumberedRows {
  private final Batch table;

  LiteralRows(FixedFlowInput.Settings settings) {
    super(settings.schema(), Math.multiplyExact(settings.repeat(), settings.rows().size()));
    Cells cells = new Cells(schema());
    BatchBuilder rows = new BatchBuilder(schema());
    for (List<@Nullable String> row : settings.rows()) {
      @Nullable Object[] values = new Object[row.size()];
      for (int column = 0; column < values.length; column++) {
        values[column] = cells.parse(column, row.get(column));
      }
      rows.addRow(values);
    }
    table = rows.build();
  }

  static void check(FixedFlowInput.Settings settings, Planner planner) {
    Schema schema = settings.schema();
    Cells cells = new Cells(schema);
    for (int row = 0; row < settings.rows().size(); row++) {
      List<@Nullable String> texts = settings.rows().get(row);
      if (texts.size() != schema.size()) {
        planner.problem(Cells.wrongCount(texts.size(), schema), "rows", row);
        continue;
      }
      for (int column = 0; column < texts.size(); column++) {
        try {
          cells.parse(column, texts.get(column));
        } catch (ValueException e) {
          if (planner.isKnown("rows", row, column)) {
            planner.problem(e.getMessage(), "rows", row, column);
          }
        }
      }
    }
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
