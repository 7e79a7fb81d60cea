package io.millrace.components.core.fixed;

import io.millrace.api.Planner;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.support.text.ValueText;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of the {@code rows} setting, each cell read as its column's type. */
final class InlineTable {
  private final Schema schema;
  private final List<List<@Nullable String>> rows;
  private final Map<String, DateTimeFormatter> patterns = new HashMap<>();

  InlineTable(FixedFlowInput.Settings settings) {
    schema = settings.schema();
    rows = settings.rows();
  }

  void check(Planner planner) {
    for (int row = 0; row < rows.size(); row++) {
      List<@Nullable String> cells = rows.get(row);
      if (cells.size() != schema.size()) {
        planner.problem(wrongCount(cells.size()), "rows", row);
        continue;
      }
      for (int column = 0; column < cells.size(); column++) {
        try {
          parse(schema.column(column), cells.get(column));
        } catch (ValueException e) {
          if (planner.isKnown("rows", row, column)) {
            planner.problem(e.getMessage(), "rows", row, column);
          }
        }
      }
    }
  }

  /** Returns the rows of a table that has passed its check. */
  Batch rows() {
    BatchBuilder table = new BatchBuilder(schema);
    for (List<@Nullable String> cells : rows) {
      @Nullable Object[] values = new Object[cells.size()];
      for (int column = 0; column < values.length; column++) {
        values[column] = parse(schema.column(column), cells.get(column));
      }
      table.addRow(values);
    }
    return table.build();
  }

  private String wrongCount(int cells) {
    return "the row has "
        + (cells == 1 ? "1 cell" : cells + " cells")
        + ", but the schema has "
        + schema.size()
        + ": "
        + String.join(", ", schema.names());
  }

  private @Nullable Object parse(Column column, @Nullable String text) {
    if (text == null) {
      if (column.required()) {
        throw ValueException.required().in(column);
      }
      return null;
    }
    String pattern = column.type().kind().isTemporal() ? column.pattern() : null;
    try {
      return pattern == null
          ? ValueText.parse(column.type(), text)
          : ValueText.parse(
              column.type(), text, patterns.computeIfAbsent(pattern, ValueText::pattern));
    } catch (ValueException e) {
      throw new ValueException(e.code(), e.getMessage() + hint(column)).in(column);
    }
  }

  private static String hint(Column column) {
    if (!column.type().kind().isTemporal()) {
      return "";
    }
    return column.pattern() == null
        ? "; write it in ISO form, or give the column a pattern"
        : "; the column's pattern is " + column.pattern();
  }
}
