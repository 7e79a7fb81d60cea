package io.millrace.components.jdbc.dialect;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.data.Kind;
import io.millrace.components.jdbc.sql.Limit;
import io.millrace.components.jdbc.sql.SqlScanner.Syntax;
import io.millrace.components.jdbc.sql.Statements;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.sql.TableName;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Oracle. Its driver sends a JDBC batch as bound arrays, so it needs no loader of its own. */
final class OracleDialect extends Dialect {
  /** Duplicates, nulls, sizes, constraints and partitions that a row does not fit. */
  private static final Set<Integer> REFUSALS =
      Set.of(1, 1400, 1407, 1438, 1461, 2290, 2291, 2292, 12899, 14400, 14401, 14402);

  OracleDialect() {
    super(
        new OracleTypes(),
        Trait.ATOMIC_STATEMENTS,
        Trait.UPPER_CASE_NAMES,
        Trait.NO_SAVEPOINT_RELEASE,
        Trait.NAMED_PARTITIONS,
        Trait.WINDOW_FUNCTIONS);
  }

  @Override
  public Set<Syntax> syntax() {
    return EnumSet.of(Syntax.Q_QUOTES);
  }

  @Override
  public String clock(Kind kind, ZoneOffset jobs) {
    return kind == Kind.INSTANT ? "SYSTIMESTAMP" : kind == Kind.DATE ? "TRUNC(SYSDATE)" : "SYSDATE";
  }

  @Override
  public Map<String, String> driverProperties(Class<?> driver) {
    // A double would otherwise travel as a NUMBER, which has no NaN and ends at 1e126.
    return driver.getName().startsWith("oracle.")
        ? Map.of("SetFloatAndDoubleUseBinary", "true")
        : Map.of();
  }

  @Override
  public void configure(Connection connection) throws SQLException {
    if (isOracle(connection)) {
      Statements.execute(connection, "ALTER SESSION SET TIME_ZONE = '+00:00'");
    }
  }

  /** Others speak this dialect too, and lack Oracle's sessions and dictionary. */
  private static boolean isOracle(Connection connection) throws SQLException {
    return connection.getMetaData().getDatabaseProductName().equals("Oracle");
  }

  @Override
  public boolean isRefusal(SQLException failure) {
    boolean raisedByUser = failure.getErrorCode() / 1000 == 20;
    return super.isRefusal(failure) || REFUSALS.contains(failure.getErrorCode()) || raisedByUser;
  }

  @Override
  public void beginRead(Connection connection) throws SQLException {
    connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
  }

  /** A flashback query, if the user may ask for the current change number. */
  @Override
  public @Nullable Snapshot share(
      Connection leader, @Nullable String table, Snapshot.Connector connector) {
    if (table == null) {
      return null;
    }
    String clause;
    try {
      String query = "SELECT DBMS_FLASHBACK.GET_SYSTEM_CHANGE_NUMBER FROM DUAL";
      clause = " AS OF SCN " + new BigInteger(Statements.value(leader, query));
      Statements.hasRows(leader, "SELECT 1 FROM " + table + clause);
    } catch (SQLException notPermitted) {
      return null;
    }
    return new Snapshot() {
      @Override
      public void join(Connection connection) {}

      @Override
      public String name() {
        return clause;
      }

      @Override
      public String clause() {
        return clause;
      }
    };
  }

  @Override
  public List<String> partitions(Connection connection, TableName table) throws SQLException {
    if (!isOracle(connection)) {
      return List.of();
    }
    return Statements.column(
        connection,
        "SELECT partition_name FROM all_tab_partitions WHERE table_owner = ? AND table_name = ?"
            + " ORDER BY partition_position",
        requireNonNullElse(table.schema(), ""),
        table.name());
  }

  @Override
  public Map<String, Limit> limits(
      Connection connection, TableName table, List<TableColumn> columns) throws SQLException {
    Map<String, Limit> limits = new HashMap<>();
    String setting =
        "SELECT value FROM nls_database_parameters WHERE parameter = 'NLS_CHARACTERSET'";
    Charset charset =
        isOracle(connection) ? charsetOf(Statements.value(connection, setting)) : null;
    if (charset != null) {
      String query =
          "SELECT column_name FROM all_tab_columns WHERE owner = ? AND table_name = ?"
              + " AND data_type IN ('CHAR', 'VARCHAR2', 'CLOB', 'LONG')";
      for (String column :
          Statements.column(
              connection, query, requireNonNullElse(table.schema(), ""), table.name())) {
        limits.put(column, new Limit.Repertoire(charset));
      }
    }
    return limits;
  }

  /** Returns null for Unicode, and for a set that Java does not know. */
  static @Nullable Charset charsetOf(String oracleName) {
    String name =
        oracleName
            .replaceFirst(".*MSWIN", "windows-")
            .replaceFirst(".*ISO8859P", "ISO-8859-")
            .replaceFirst("^US7", "US-")
            .replaceFirst("^(ZHS16|JA16|ZHT16|CL8)", "");
    return Charset.isSupported(name) && !name.contains("UTF") ? Charset.forName(name) : null;
  }

  @Override
  public void checkDeferred(Connection connection) throws SQLException {
    if (isOracle(connection)) {
      Statements.execute(connection, "SET CONSTRAINTS ALL IMMEDIATE");
    }
  }

  @Override
  public String createLike(String table, String columns, String original) {
    return "CREATE TABLE %s AS SELECT %s FROM %s WHERE 1 = 0".formatted(table, columns, original);
  }
}
