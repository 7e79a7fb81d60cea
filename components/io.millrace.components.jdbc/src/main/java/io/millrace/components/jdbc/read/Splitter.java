package io.millrace.components.jdbc.read;

import io.millrace.api.data.Kind;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.sql.Spelling;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.sql.TableName;
import io.millrace.components.jdbc.table.Catalog;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides how a selection is cut, and cuts it. */
record Splitter(Session session, List<TableColumn> columns, List<TableColumn> splitBy, int count) {
  /**
   * Selections that together hold each row once.
   *
   * @param rows how many they hold together, or -1 if that was not counted
   */
  record Parts(List<Selection> selections, long rows) {}

  Parts split(Selection all) throws SQLException {
    if (count == 1) {
      return new Parts(List.of(all), -1);
    }
    List<Selection> byPlace = splitBy.isEmpty() ? byPlace(all) : List.of();
    if (!byPlace.isEmpty()) {
      return new Parts(byPlace, -1);
    }
    List<TableColumn> key = splitBy.isEmpty() ? defaultKey(all.table()) : splitBy;
    if (key.isEmpty()) {
      return new Parts(List.of(all), -1);
    }
    long rows = all.count(session, "");
    List<TableColumn> fetched = new ArrayList<>();
    for (TableColumn column : key) {
      fetched.add(session.dialect().types().fetched(column, column.type().stored()));
    }
    return new Parts(
        new Ranges(session, fetched).cut(all, rows, count).stream().map(all::where).toList(), rows);
  }

  /** Partitions or ranges of blocks, which need no key and cost no sort. */
  private List<Selection> byPlace(Selection all) throws SQLException {
    TableName table = all.table();
    if (table == null || all.partition() != null) {
      return List.of();
    }
    List<String> partitions = session.dialect().partitions(session.connection(), table);
    if (partitions.size() > 1) {
      return partitions.stream().map(all::inPartition).toList();
    }
    return session.dialect().physicalRanges(session.connection(), table, count).stream()
        .map(all::where)
        .toList();
  }

  /** The primary key, else the first column that every database can sort. */
  private List<TableColumn> defaultKey(@Nullable TableName table) throws SQLException {
    List<TableColumn> key = new ArrayList<>();
    if (table != null) {
      for (String name : new Catalog(session).primaryKey(table)) {
        key.add(Spelling.column(name, columns, table.name()));
      }
    }
    for (TableColumn column : columns) {
      Kind kind = column.kind();
      boolean sortable =
          kind.isNumber() || kind.isTemporal() || column.declared().jdbcType() == Types.VARCHAR;
      if (key.isEmpty() && sortable) {
        key.add(column);
      }
    }
    return key;
  }
}
