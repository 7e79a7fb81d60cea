package io.millrace.components.jdbc.dialect;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.components.jdbc.sql.Limit;
import io.millrace.components.jdbc.sql.SqlScanner.Syntax;
import io.millrace.components.jdbc.sql.Statements;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.sql.TableName;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** H2, the embedded default. */
final class H2Dialect extends Dialect {
  private static final int TRIGGER_FAILED = 90044;
  private static final int ADMIN_RIGHTS_REQUIRED = 90040;

  H2Dialect() {
    super(
        new H2Types(),
        Trait.ATOMIC_STATEMENTS,
        Trait.DIRTY_READS,
        Trait.EMBEDDED,
        Trait.OVERRIDING_SYSTEM_VALUE,
        Trait.SLOW_OUT_OF_KEY_ORDER);
  }

  /** The session is in UTC, and those who write the table are not. */
  @Override
  public String clock(Kind kind, ZoneOffset jobs) {
    String local = "DATEADD(SECOND, " + jobs.getTotalSeconds() + ", LOCALTIMESTAMP)";
    return kind == Kind.INSTANT
        ? "CURRENT_TIMESTAMP"
        : kind == Kind.DATE ? "CAST(" + local + " AS DATE)" : local;
  }

  @Override
  public Set<Syntax> syntax() {
    return EnumSet.of(Syntax.DOLLAR_QUOTES, Syntax.NESTED_COMMENTS, Syntax.SLASH_COMMENTS);
  }

  /** H2 would give up on a row that another transaction holds after two seconds. */
  @Override
  public Map<String, String> driverProperties(Class<?> driver) {
    return Map.of("LOCK_TIMEOUT", "60000");
  }

  @Override
  public Map<String, Limit> limits(
      Connection connection, TableName table, List<TableColumn> columns) throws SQLException {
    Map<String, Limit> limits = new HashMap<>();
    boolean emptyIsNull =
        Statements.hasRows(connection, "SELECT 1 WHERE '' IS NULL"); // As under MODE=Oracle.
    try (PreparedStatement all = connection.prepareStatement("SELECT * FROM " + quote(table))) {
      for (TableColumn column : columns) {
        if (column.declared().name().startsWith("enum(")) {
          limits.put(
              column.name(),
              Members.parse(all.getMetaData().getColumnTypeName(column.position()), false));
        } else if (emptyIsNull && column.type().stored().storage() == DataType.Storage.BYTES) {
          limits.put(column.name(), Limit.NOT_EMPTY);
        }
      }
    }
    return limits;
  }

  @Override
  public void configure(Connection connection) throws SQLException {
    super.configure(connection);
    Statements.execute(connection, "SET TIME ZONE 'UTC'");
  }

  @Override
  public boolean isRefusal(SQLException failure) {
    return super.isRefusal(failure) || failure.getErrorCode() == TRIGGER_FAILED;
  }

  @Override
  public String reason(SQLException failure) {
    return super.reason(failure).replaceFirst("(?s)(; SQL statement:\n.*)? \\[\\d+-\\d+]$", "");
  }

  @Override
  public void beginRead(Connection connection) throws SQLException {
    connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
    Statements.execute(connection, "SET LAZY_QUERY_EXECUTION TRUE");
  }

  @Override
  public List<String> viewsBoundTo(Connection connection, TableName table) throws SQLException {
    return Statements.column(
        connection,
        "SELECT TABLE_NAME FROM INFORMATION_SCHEMA.VIEWS WHERE POSITION(? IN VIEW_DEFINITION) > 0",
        quote(table));
  }

  @Override
  public @Nullable Pulse pulse(Connection connection) {
    return H2Pulse.of(connection);
  }

  /** H2 writes a commit up to half a second later, and tells nobody if that fails. */
  @Override
  public void makeDurable(Connection connection) throws SQLException {
    try {
      Statements.execute(connection, "CHECKPOINT SYNC");
    } catch (SQLException e) {
      if (e.getErrorCode() != ADMIN_RIGHTS_REQUIRED) {
        throw e;
      }
    }
  }
}
