package io.millrace.components.jdbc.read;

import static java.util.Objects.requireNonNull;

import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.sql.Sql;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.sql.TableName;
import io.millrace.components.jdbc.table.Catalog;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a JdbcInput reads: those of a table or a query that meet some conditions.
 *
 * @param label names them for the user
 * @param clause what follows a table's name to read one moment of it
 */
record Selection(
    Dialect dialect,
    String label,
    @Nullable TableName table,
    @Nullable Sql query,
    @Nullable String partition,
    String clause,
    List<Sql> conditions) {

  Selection where(Sql condition) {
    List<Sql> all = new ArrayList<>(conditions);
    all.add(condition);
    return new Selection(dialect, label, table, query, partition, clause, all);
  }

  Selection inPartition(String name) {
    return new Selection(dialect, label, table, query, name, clause, conditions);
  }

  Selection asOf(String moment) {
    return new Selection(dialect, label, table, query, partition, moment, conditions);
  }

  List<TableColumn> columns(Catalog catalog) throws SQLException {
    return table == null ? catalog.describe(requireNonNull(query)) : catalog.columns(table);
  }

  /** The statement from its {@code FROM} on. */
  Sql from() {
    Sql source =
        table == null
            ? Sql.of("FROM (").then(requireNonNull(query)).then("\n) q")
            : Sql.of("FROM " + dialect.quote(table, partition) + clause);
    return conditions.isEmpty() ? source : source.then(" WHERE ").then(Sql.join("AND", conditions));
  }

  Sql select(String list) {
    return Sql.of("SELECT " + list + " ").then(from());
  }

  /** The user's query, if it can run as it is; its order then stands, and it may be a call. */
  @Nullable Sql untouchedQuery() {
    return conditions.isEmpty() ? query : null;
  }
}
