package io.millrace.components.jdbc.dialect;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.api.data.Kind;
import io.millrace.components.jdbc.sql.Limit;
import io.millrace.components.jdbc.sql.Loader;
import io.millrace.components.jdbc.sql.SqlScanner.Syntax;
import io.millrace.components.jdbc.sql.Statements;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.sql.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** MariaDB and MySQL, through either's driver. */
final class MySqlDialect extends Dialect implements TemporaryTables {
  private static final String STRICT =
      "STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION";
  private static final int LONGEST_LOCK_WAIT_SECONDS = 5;
  private static final Pattern AROUND_REASON = Pattern.compile("^\\(conn=\\d+\\) | at row \\d+$");

  /** Truncated data, no partition, a failed check, and their kin, which have no SQLSTATE class. */
  private static final Set<Integer> REFUSALS =
      Set.of(1118, 1265, 1292, 1364, 1366, 1369, 1526, 1748, 3819, 3988);

  private static final Set<Integer> LOCK_DENIED_OR_TIMED_OUT = Set.of(1044, 1142, 1205, 1356);

  private final MySqlTypes types;

  MySqlDialect() {
    this(new MySqlTypes());
  }

  private MySqlDialect(MySqlTypes types) {
    super(
        types,
        Trait.ATOMIC_STATEMENTS,
        Trait.CATALOGS_ARE_SCHEMAS,
        Trait.DIRTY_READS,
        Trait.NAMED_PARTITIONS,
        Trait.STAGES_FOR_TASKS,
        Trait.STATEMENTS_OUTLAST_ERRORS);
    this.types = types;
  }

  @Override
  public String clock(Kind kind, ZoneOffset jobs) {
    // The session is in UTC, and those who write the table are not.
    String local = "CONVERT_TZ(NOW(), '+00:00', @@global.time_zone)";
    return kind == Kind.INSTANT ? "NOW()" : kind == Kind.DATE ? "DATE(" + local + ")" : local;
  }

  @Override
  public Set<Syntax> syntax() {
    return EnumSet.of(Syntax.BACKSLASH_ESCAPES, Syntax.MYSQL_COMMENTS);
  }

  @Override
  public Map<String, String> driverProperties(Class<?> driver) {
    Map<String, String> properties = new HashMap<>();
    // The text protocol prints a FLOAT with six digits only.
    properties.put("useServerPrepStmts", "true");
    properties.put("tinyInt1isBit", "false");
    properties.put("yearIsDateType", "false");
    if (driver.getName().startsWith("com.mysql.")) {
      // An empty path permits no file; see LoadData.
      properties.put("allowLoadLocalInfileInPath", "");
      properties.put("connectionTimeZone", "UTC");
    }
    return properties;
  }

  @Override
  public void configure(Connection connection) throws SQLException {
    types.serverIs(connection.getMetaData().getDatabaseProductVersion());
    if (connection
        .getMetaData()
        .getURL()
        .toLowerCase(Locale.ROOT)
        .contains("useaffectedrows=true")) {
      learn(Trait.COUNTS_ONLY_CHANGES);
    }
    // A reader may have to wait for the job's outputs, and the server should wait with it.
    // LoadData learns of a changed value only by a warning or a note, so the server must keep them.
    Statements.execute(
        connection,
        "SET time_zone = '+00:00', net_write_timeout = 86400, sql_notes = 1, sql_auto_is_null = 0,"
            + " sql_select_limit = 18446744073709551615, sql_mode = CONCAT_WS(',',"
            + " NULLIF(REPLACE(@@sql_mode, 'EMPTY_STRING_IS_NULL', 'STRICT_ALL_TABLES'), ''), '"
            + STRICT
            + "')");
  }

  @Override
  public String quote(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  @Override
  public boolean isRefusal(SQLException failure) {
    return super.isRefusal(failure) || REFUSALS.contains(failure.getErrorCode());
  }

  @Override
  public String reason(SQLException failure) {
    return AROUND_REASON.matcher(super.reason(failure)).replaceAll("");
  }

  @Override
  public void beginRead(Connection connection) throws SQLException {
    connection.rollback();
    connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    Statements.execute(connection, "START TRANSACTION WITH CONSISTENT SNAPSHOT");
  }

  @Override
  public void beginWrite(Connection connection) throws SQLException {
    // A statement log refuses writes at this level; staged rows are then counted and sent again.
    if (!Statements.value(connection, "SELECT @@log_bin AND @@binlog_format = 'STATEMENT'")
        .equals("1")) {
      connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    }
  }

  /** Snapshots that are taken while nobody can write to the table are all the same. */
  @Override
  public @Nullable Snapshot share(
      Connection leader, @Nullable String table, Snapshot.Connector connector) throws SQLException {
    if (table == null) {
      return null;
    }
    Connection guard = connector.connect();
    try {
      Statements.execute(
          guard,
          "SET lock_wait_timeout = %1$s, innodb_lock_wait_timeout = %1$s"
              .formatted(LONGEST_LOCK_WAIT_SECONDS));
      Statements.execute(guard, "LOCK TABLES " + table + " READ");
      beginRead(leader);
    } catch (SQLException e) {
      guard.close();
      if (LOCK_DENIED_OR_TIMED_OUT.contains(e.getErrorCode())) {
        return null;
      }
      throw e;
    }
    return new Snapshot() {
      @Override
      public void join(Connection connection) throws SQLException {
        beginRead(connection);
      }

      @Override
      public boolean blocksWriters() {
        return true;
      }

      @Override
      public void close() throws SQLException {
        guard.close();
      }
    };
  }

  @Override
  public int fetchSize(Connection connection) {
    return LoadData.isConnectorJ(connection) ? Integer.MIN_VALUE : super.fetchSize(connection);
  }

  @Override
  public List<String> partitions(Connection connection, TableName table) throws SQLException {
    return about(
        connection,
        table,
        "SELECT partition_name FROM information_schema.partitions WHERE partition_name IS NOT NULL"
            + " AND %s GROUP BY partition_name ORDER BY MIN(partition_ordinal_position)");
  }

  @Override
  public Map<String, Limit> limits(
      Connection connection, TableName table, List<TableColumn> columns) throws SQLException {
    Map<String, Limit> limits = new HashMap<>();
    for (List<String> column :
        Statements.rows(
            connection,
            "SELECT column_name, column_type, character_octet_length FROM information_schema.columns"
                + " WHERE table_schema = ? AND table_name = ? AND data_type IN ('enum', 'set', 'tinytext', 'text', 'mediumtext')",
            requireNonNullElse(table.schema(), ""),
            table.name())) {
      if (!column.get(1).contains("'")) {
        limits.put(column.get(0), new Limit.Unpadded(Integer.parseInt(column.get(2))));
        continue;
      }
      Members members = Members.parse(column.get(1), true);
      limits.put(
          column.get(0),
          column.get(1).contains("?") ? spelt(connection, table, column.get(0), members) : members);
    }
    return limits;
  }

  /**
   * The catalogue shows an emoji as a question mark, so each member is stored by its number, and
   * read.
   */
  private Members spelt(Connection connection, TableName table, String column, Members shown)
      throws SQLException {
    String probe = "millrace_members";
    try {
      Statements.execute(connection, create(probe, quote(column), quote(table)));
    } catch (SQLSyntaxErrorException notPermitted) {
      return shown;
    }
    StringJoiner numbers = new StringJoiner("), (", "(", ")");
    for (int place = 0; place < shown.declared().size(); place++) {
      numbers.add(Long.toUnsignedString(shown.several() ? 1L << place : place + 1L));
    }
    Statements.execute(connection, "INSERT INTO " + probe + " VALUES " + numbers);
    List<String> exact = Statements.column(connection, "SELECT * FROM " + probe + " ORDER BY 1");
    Statements.execute(connection, drop(probe));
    return Members.of(exact, shown.several());
  }

  @Override
  public void checkWritable(Connection connection, TableName table) throws SQLException {
    List<String> engine =
        about(
            connection,
            table,
            "SELECT engine FROM information_schema.tables JOIN information_schema.engines"
                + " USING (engine) WHERE transactions <> 'YES' AND %s");
    if (!engine.isEmpty()) {
      throw new JobException(
          ("table %s uses the engine %s, which cannot undo a failed load;"
                  + " convert it with ALTER TABLE %s ENGINE = InnoDB")
              .formatted(table, engine.get(0), quote(table)));
    }
  }

  private static List<String> about(Connection connection, TableName table, String query)
      throws SQLException {
    return Statements.column(
        connection,
        query.formatted("table_schema = ? AND table_name = ?"),
        requireNonNullElse(table.schema(), ""),
        table.name());
  }

  @Override
  public @Nullable Loader loader(Connection connection, TableName table) throws SQLException {
    return LoadData.of(connection, this);
  }

  @Override
  public TemporaryTables temporaryTables() {
    return this;
  }

  @Override
  public String name(String word) {
    return word;
  }

  @Override
  public String create(String name, String selectList, String original) {
    return "CREATE TEMPORARY TABLE %s AS SELECT %s FROM %s LIMIT 0"
        .formatted(name, selectList, original);
  }

  /** TRUNCATE would commit. */
  @Override
  public List<String> clear(String name, String create) {
    return List.of(drop(name), create);
  }

  @Override
  public String drop(String name) {
    return "DROP TEMPORARY TABLE " + name;
  }

  @Override
  public List<String> checks(Connection connection, TableName table) throws SQLException {
    return about(
        connection,
        table,
        "SELECT check_clause FROM information_schema.table_constraints"
            + " NATURAL JOIN information_schema.check_constraints WHERE %s");
  }

  @Override
  public String tableOptions() {
    return " ENGINE = InnoDB DEFAULT CHARACTER SET utf8mb4";
  }

  @Override
  public String createLike(String table, String columns, String original) {
    return "CREATE TABLE %s ENGINE = InnoDB AS SELECT %s FROM %s LIMIT 0"
        .formatted(table, columns, original);
  }

  @Override
  public List<String> rename(List<Map.Entry<TableName, TableName>> renames) {
    StringJoiner statement = new StringJoiner(", ", "RENAME TABLE ", "");
    for (Map.Entry<TableName, TableName> rename : renames) {
      statement.add(quote(rename.getKey()) + " TO " + quote(rename.getValue()));
    }
    return List.of(statement.toString());
  }

  @Override
  public String updateFrom(String table, String stage, List<String> keys, List<String> columns) {
    return "UPDATE %s t JOIN %s s ON %s SET %s"
        .formatted(
            table,
            stage,
            equalities("t.", "s.", keys, " AND "),
            equalities("t.", "s.", columns, ", "));
  }

  @Override
  public String deleteMatching(String table, String stage, List<String> keys) {
    return "DELETE t FROM %s t JOIN %s s ON %s"
        .formatted(table, stage, equalities("t.", "s.", keys, " AND "));
  }

  @Override
  public NamedLocks namedLocks() {
    return new NamedLocks("SELECT GET_LOCK(?, 0)", "SELECT RELEASE_LOCK(?)");
  }
}
