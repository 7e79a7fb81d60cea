package io.millrace.components.jdbc.dialect;

import io.millrace.api.data.Kind;
import io.millrace.components.jdbc.sql.SqlScanner.Syntax;
import io.millrace.components.jdbc.sql.Statements;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.sql.TableName;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** SQLite. */
final class SqliteDialect extends Dialect {
  /** A value too big, a constraint, and a type mismatch. */
  private static final Set<Integer> REFUSALS = Set.of(18, 19, 20);

  SqliteDialect() {
    super(
        new SqliteTypes(),
        Trait.TRANSACTIONAL_DDL,
        Trait.EMBEDDED,
        Trait.SINGLE_WRITER,
        Trait.WRITERS_BLOCK_READERS);
  }

  @Override
  public String clock(Kind kind, ZoneOffset jobs) {
    return kind == Kind.DATE ? "CURRENT_DATE" : "CURRENT_TIMESTAMP";
  }

  @Override
  public Set<Syntax> syntax() {
    return EnumSet.of(Syntax.BRACKETED_NAMES, Syntax.FLAT_TRIGGERS);
  }

  @Override
  public Map<String, String> driverProperties(Class<?> driver) {
    return Map.of(
        "foreign_keys", "true", "busy_timeout", "60000", "jdbc.get_generated_keys", "false");
  }

  @Override
  public void configure(Connection connection) {}

  /**
   * SQLite lets a writer wait for another only if it has read nothing yet. This statement takes the
   * write lock, and changes no row.
   */
  @Override
  public void awaitTurnToWrite(Connection connection) throws SQLException {
    Statements.execute(connection, "PRAGMA incremental_vacuum(1)");
  }

  /** An expression has no type until it has a value. */
  @Override
  public List<TableColumn> describe(PreparedStatement query) throws SQLException {
    return describeByRunning(query);
  }

  /** The driver calls a column with no type NUMERIC. A view's may be an expression. */
  @Override
  public List<TableColumn> corrected(
      Connection connection, TableName table, List<TableColumn> columns) throws SQLException {
    List<String> untyped =
        Statements.column(
            connection,
            "SELECT c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.name = ? AND t.type = 'table' AND c.type = ''",
            table.name());
    return columns.stream()
        .map(
            column ->
                untyped.contains(column.name()) ? column.withType(SqliteTypes.UNTYPED) : column)
        .toList();
  }

  @Override
  public boolean isRefusal(SQLException failure) {
    return REFUSALS.contains(failure.getErrorCode());
  }

  @Override
  public boolean saysAlreadyRolledBack(SQLException failure) {
    return reason(failure).contains("no transaction is active");
  }

  @Override
  public String reason(SQLException failure) {
    return super.reason(failure).replaceFirst("(?s)^\\[SQLITE_\\w+] [^(]*\\((.*)\\)$", "$1");
  }

  /** A table's own ON CONFLICT clause could drop the row, or roll back the whole transaction. */
  @Override
  public String insert(String table, List<TableColumn> columns, String rows) {
    return super.insert(table, columns, rows).replaceFirst("INSERT", "INSERT OR ABORT");
  }

  @Override
  public String update(String table) {
    return "UPDATE OR ABORT " + table;
  }
}
