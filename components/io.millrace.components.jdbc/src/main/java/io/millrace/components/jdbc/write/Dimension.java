package io.millrace.components.jdbc.write;

import io.millrace.api.TableAction;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.components.jdbc.dialect.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A slowly changing dimension: JdbcScd's settings, for the classes that carry them out. */
public record Dimension(
    @Nullable String schemaName,
    String table,
    TableAction tableAction,
    List<String> keys,
    List<String> type1,
    List<String> type2,
    @Nullable String effective,
    String startColumn,
    String endColumn,
    @Nullable String endOfTime,
    @Nullable String activeColumn,
    @Nullable String versionColumn,
    @Nullable String surrogateKey) {

  /** The table's columns that do not come from the input. */
  public List<String> ownColumns() {
    return Stream.of(startColumn, endColumn, activeColumn, versionColumn, surrogateKey)
        .filter(Objects::nonNull)
        .toList();
  }

  /** Defines the table, in which a key has one version for each start. */
  String definition(Dialect dialect, Schema input) {
    List<Column> columns = new ArrayList<>();
    if (surrogateKey != null) {
      columns.add(Column.of(surrogateKey, DataType.LONG).asKey());
    }
    DataType time = DataType.TIMESTAMP;
    for (Column column : input.columns()) {
      if (column.name().equals(effective)) {
        time = column.type();
      } else {
        columns.add(column.required() ? column.asOptional().asRequired() : column);
      }
    }
    columns.add(Column.of(startColumn, time).asRequired());
    columns.add(Column.of(endColumn, time));
    if (activeColumn != null) {
      columns.add(Column.of(activeColumn, DataType.BOOLEAN).asRequired());
    }
    if (versionColumn != null) {
      columns.add(Column.of(versionColumn, DataType.INT).asRequired());
    }
    List<String> unique = new ArrayList<>(keys);
    unique.add(startColumn);
    return Definition.of(dialect, columns, unique, true);
  }
}
