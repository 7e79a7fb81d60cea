package io.millrace.components.jdbc.read;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.dialect.ReadLocks;
import io.millrace.components.jdbc.dialect.Snapshot;
import io.millrace.components.jdbc.sql.Sql;
import io.millrace.components.jdbc.sql.Statements;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.sql.TableName;
import io.millrace.components.jdbc.table.Catalog;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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

  /**
   * Starts the transaction that reads the rows.
   *
   * @param described the columns as they were when the source opened, which may be long ago
   */
  void beginRead(Session session, List<TableColumn> described) throws SQLException {
    Catalog catalog = new Catalog(session);
    ReadLocks locks = dialect.readLocks();
    List<String> tables = locks == null ? List.of() : tables(session, locks);
    dialect.beginRead(session.connection());
    for (String name : tables) {
      // It is refused for a foreign table, and to a user who may read only some columns.
      session.optionally(() -> session.execute(requireNonNull(locks).lock().formatted(name)));
    }
    if ((table != null || !tables.isEmpty())
        && !types(columns(catalog)).containsAll(types(described))) {
      throw new JobException(
          "the columns of " + label + " changed while the job ran; run it again");
    }
  }

  /** Returns the moment that a session has begun to read, or null if others cannot join it. */
  @Nullable Snapshot share(Session leader) throws SQLException {
    return dialect.share(
        leader.connection(),
        table == null ? null : dialect.quote(table),
        leader.database()::connect);
  }

  private static Set<String> types(List<TableColumn> columns) {
    Set<String> types = new HashSet<>();
    for (TableColumn column : columns) {
      types.add(column.name() + " " + column.declared().describe());
    }
    return types;
  }

  private List<String> tables(Session session, ReadLocks locks) throws SQLException {
    if (table != null) {
      return List.of(dialect.quote(table));
    }
    List<String> used =
        session.optionally(
            () -> {
              columns(new Catalog(session));
              return Statements.column(session.connection(), locks.tablesInUse());
            });
    session.rollback();
    return requireNonNullElse(used, List.of());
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

  /** Counts the rows, in a column that has an alias or the empty string after it. */
  long count(Session session, String alias) throws SQLException {
    try (PreparedStatement statement = session.prepare(select(dialect.count() + alias));
        ResultSet result = statement.executeQuery()) {
      result.next();
      return result.getLong(1);
    }
  }

  /** The table, if all of its rows are read. */
  @Nullable TableName wholeTable() {
    return conditions.isEmpty() && partition == null ? table : null;
  }

  /** The user's query, if it can run as it is; its order then stands, and it may be a call. */
  @Nullable Sql untouchedQuery() {
    return conditions.isEmpty() ? query : null;
  }
}
