package io.millrace.components.jdbc.sql;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * A column of a table or of a query's result.
 *
 * @param position its place there, from 1
 * @param generated whether the database numbers it when it is given no value
 */
public record TableColumn(
    String name,
    int position,
    Declared declared,
    ColumnType type,
    boolean nullable,
    boolean generated)
    implements Serializable {

  public Kind kind() {
    return type.stored().kind();
  }

  /** The same column, with its values travelling in another type. */
  public TableColumn storedAs(DataType stored) {
    return withType(new ColumnType(stored, type.natural(), List.of()));
  }

  public TableColumn withType(ColumnType other) {
    return new TableColumn(name, position, declared, other, nullable, generated);
  }

  public TableColumn limitedBy(Limit limit) {
    return withType(type.and(limit));
  }

  public static List<String> names(List<TableColumn> columns) {
    List<String> names = new ArrayList<>();
    for (TableColumn column : columns) {
      names.add(column.name());
    }
    return names;
  }

  public static boolean anyGenerated(List<TableColumn> columns) {
    for (TableColumn column : columns) {
      if (column.generated) {
        return true;
      }
    }
    return false;
  }

  /** The schema of batches that hold these columns as the database stores them. */
  public static Schema storedSchema(List<TableColumn> columns) {
    List<Column> stored = new ArrayList<>();
    for (TableColumn column : columns) {
      // By place, since a column may be wanted twice.
      stored.add(Column.of("c" + stored.size(), column.type().stored()));
    }
    return new Schema(stored);
  }
}
