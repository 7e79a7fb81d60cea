package io.millrace.components.core.fixed;

import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.support.text.ValueText;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the text of a cell as its column's type. */
final class Cells {
  private final Schema schema;
  private final Map<String, DateTimeFormatter> patterns = new HashMap<>();

  Cells(Schema schema) {
    this.schema = schema;
  }

  static String wrongCount(int cells, Schema schema) {
    return "the row has "
        + (cells == 1 ? "1 cell" : cells + " cells")
        + ", but the schema has "
        + schema.size()
        + ": "
        + String.join(", ", schema.names());
  }

  /**
   * Returns the cell's Java value.
   *
   * @throws ValueException naming the column
   */
  @Nullable Object parse(int index, @Nullable String text) {
    Column column = schema.column(index);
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
