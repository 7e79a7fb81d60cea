package io.millrace.api.data;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The columns of a flow, in order. Names are unique, and letter case counts. */
public final class Schema implements Serializable {
  public static final Schema EMPTY = new Schema(List.of());

  private final List<Column> columns;
  private final Map<String, Integer> indexes = new HashMap<>();

  public Schema(List<Column> columns) {
    this.columns = List.copyOf(columns);
    for (Column column : columns) {
      if (indexes.putIfAbsent(column.name(), indexes.size()) != null) {
        throw new IllegalArgumentException("two columns are named '" + column.name() + "'");
      }
    }
  }

  public static Schema of(Column... columns) {
    return new Schema(List.of(columns));
  }

  public List<Column> columns() {
    return columns;
  }

  public int size() {
    return columns.size();
  }

  public Column column(int index) {
    return columns.get(index);
  }

  /** Returns the column's index, or -1. */
  public int indexOf(String name) {
    return indexes.getOrDefault(name, -1);
  }

  public List<String> names() {
    List<String> names = new ArrayList<>();
    for (Column column : columns) {
      names.add(column.name());
    }
    return names;
  }

  /** The same columns, none of them required: what an outer join or a reject flow carries. */
  public Schema asOptional() {
    List<Column> optional = new ArrayList<>();
    for (Column column : columns) {
      optional.add(column.asOptional());
    }
    return new Schema(optional);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Schema schema && columns.equals(schema.columns);
  }

  @Override
  public int hashCode() {
    return columns.hashCode();
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "{", "}");
    for (Column column : columns) {
      text.add(column.name() + ": " + column.declaration());
    }
    return text.toString();
  }
}
