package io.millrace.components.jdbc.write;

import io.millrace.api.data.Column;
import io.millrace.components.jdbc.dialect.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** What follows a new table's name in {@code CREATE TABLE}. */
final class Definition {
  private Definition() {}

  /**
   * Defines a table.
   *
   * @param unique further columns that are unique together, and may hold null
   * @param constrained false for a table of the same types that takes any row
   */
  static String of(
      Dialect dialect, List<Column> columns, List<String> unique, boolean constrained) {
    StringJoiner parts = new StringJoiner(", ", "(", ")" + dialect.tableOptions());
    List<String> primary = new ArrayList<>();
    List<String> secondary = new ArrayList<>();
    for (Column column : columns) {
      String name = dialect.storedName(column.name());
      dialect.checkName(name);
      boolean indexed = unique.contains(column.name());
      String type = dialect.types().declaration(indexed ? column.asKey() : column);
      parts.add(
          dialect.quote(name) + " " + type + (constrained && column.required() ? " NOT NULL" : ""));
      if (column.key()) {
        primary.add(name);
      }
      if (indexed) {
        secondary.add(name);
      }
    }
    if (constrained && !primary.isEmpty()) {
      parts.add("PRIMARY KEY (" + dialect.list("", primary) + ")");
    }
    if (constrained && !secondary.isEmpty() && !secondary.equals(primary)) {
      parts.add("UNIQUE (" + dialect.list("", secondary) + ")");
    }
    return parts.toString();
  }
}
