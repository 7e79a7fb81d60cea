package io.millrace.components.jdbc.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.api.data.Kind;
import io.millrace.components.jdbc.postgres.BufferedSockets;
import io.millrace.components.jdbc.postgres.Copy;
import io.millrace.components.jdbc.postgres.PostgresText;
import io.millrace.components.jdbc.sql.Cursor;
import io.millrace.components.jdbc.sql.Limit;
import io.millrace.components.jdbc.sql.Loader;
import io.millrace.components.jdbc.sql.Sql;
import io.millrace.components.jdbc.sql.SqlScanner.Syntax;
import io.millrace.components.jdbc.sql.Statements;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.sql.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PostgreSQL: COPY both ways, exported snapshots and transactional DDL. */
final class PostgresDialect extends Dialect implements TemporaryTables {
  static final int LONGEST_NAME = 63;
  private static final int FIRST_WITH_GENERATED_COLUMNS = 12;
  private static final int FIRST_WITH_BLOCK_RANGE_SCANS = 14;
  private static final int SMALL_TABLE_BYTES = 8 << 20;

  /** Where a statement failed differs between COPY and INSERT, and tells the user nothing. */
  private static final Pattern AROUND_REASON =
      Pattern.compile("(?s)^(ERROR|FATAL): |\n +(Where|Position): .*");

  private static final Set<String> REFUSALS = Set.of("P0001", "P0004", "54000", "27000");
  private static final String TABLES =
      "SELECT n.nspname, c.relname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace"
          + " WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND ";

  PostgresDialect() {
    super(
        new PostgresTypes(),
        Trait.TRANSACTIONAL_DDL,
        Trait.WINDOW_FUNCTIONS,
        Trait.SORTED_LOOKUPS,
        Trait.POSTGRES_LANGUAGE,
        Trait.OVERRIDING_SYSTEM_VALUE,
        // Under the trigger suppress_redundant_updates_trigger.
        Trait.COUNTS_ONLY_CHANGES,
        Trait.KEEPS_DESCRIBED_STATEMENTS,
        Trait.STAGES_FOR_TASKS,
        Trait.STATEMENTS_OUTLAST_ERRORS);
  }

  /**
   * The session is in UTC. Others have the server's zone, which its log's tells, or their JVM's.
   */
  @Override
  public String clock(Kind kind, ZoneOffset jobs) {
    String local =
        "LEAST(now() AT TIME ZONE current_setting('log_timezone'), LOCALTIMESTAMP + interval '"
            + jobs.getTotalSeconds()
            + " seconds')";
    return kind == Kind.INSTANT ? "now()" : kind == Kind.DATE ? local + "::date" : local;
  }

  @Override
  public Set<Syntax> syntax() {
    return EnumSet.of(Syntax.DOLLAR_QUOTES, Syntax.NESTED_COMMENTS);
  }

  @Override
  public Map<String, String> driverProperties(Class<?> driver) {
    Map<String, String> properties = new HashMap<>();
    properties.put("ApplicationName", "Millrace");
    properties.put("assumeMinServerVersion", "9.4");
    properties.put("tcpKeepAlive", "true");
    // The driver loads the factory by name.
    if (Objects.equals(driver.getClassLoader(), BufferedSockets.class.getClassLoader())) {
      properties.put("socketFactory", BufferedSockets.class.getName());
    }
    return properties;
  }

  @Override
  public void configure(Connection connection) throws SQLException {
    // Another server would read the style sql_standard's -1 2:00:00 as minus a day plus two hours.
    Statements.execute(connection, "SET TIME ZONE 'UTC'; SET intervalstyle = 'postgres'");
  }

  @Override
  public void checkName(String name) {
    if (name.getBytes(UTF_8).length > LONGEST_NAME) {
      throw new JobException(
          "PostgreSQL would cut the name '" + name + "' to " + LONGEST_NAME + " bytes; shorten it");
    }
  }

  @Override
  public String questionMark() {
    return "??";
  }

  @Override
  public List<TableName> candidates(Connection connection, TableName name) throws SQLException {
    String sql = TABLES + "lower(c.relname::text COLLATE \"default\") = lower(?) AND ";
    return tables(
        name.schema() == null
            ? Statements.rows(connection, sql + "pg_table_is_visible(c.oid)", name.name())
            : Statements.rows(connection, sql + "n.nspname = ?", name.name(), name.schema()));
  }

  private static List<TableName> tables(List<List<String>> rows) {
    List<TableName> tables = new ArrayList<>();
    for (List<String> row : rows) {
      tables.add(new TableName(row.get(0), row.get(1)));
    }
    return tables;
  }

  @Override
  public boolean isRefusal(SQLException failure) {
    return super.isRefusal(failure)
        || REFUSALS.contains(requireNonNullElse(failure.getSQLState(), ""));
  }

  @Override
  public String reason(SQLException failure) {
    return AROUND_REASON.matcher(super.reason(failure)).replaceAll("");
  }

  @Override
  public void beginRead(Connection connection) throws SQLException {
    Statements.execute(connection, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY");
  }

  @Override
  public ReadLocks readLocks() {
    return new ReadLocks(
        "SELECT DISTINCT oid::regclass FROM pg_locks JOIN pg_class ON oid = relation WHERE pid = pg_backend_pid()"
            + " AND relkind IN ('r', 'p', 'v') AND relnamespace <> 'pg_catalog'::regnamespace",
        "LOCK TABLE %s IN ACCESS SHARE MODE");
  }

  @Override
  public Snapshot share(Connection leader, @Nullable String table, Snapshot.Connector connector)
      throws SQLException {
    return snapshot(Statements.value(leader, "SELECT pg_export_snapshot()"));
  }

  @Override
  public Snapshot snapshot(String id) {
    return new Snapshot() {
      @Override
      public String name() {
        return id;
      }

      @Override
      public void join(Connection connection) throws SQLException {
        beginRead(connection);
        try {
          Statements.execute(connection, "SET TRANSACTION SNAPSHOT " + PostgresText.literal(id));
        } catch (SQLException e) {
          // A snapshot is gone only if the connection that exported it is.
          throw new SQLRecoverableException(reason(e), e);
        }
        // Behind somebody who waits for the first connection's lock, a split would wait for ever.
        Statements.execute(connection, "SET LOCAL lock_timeout = '30s'");
      }
    };
  }

  @Override
  public @Nullable Cursor unload(
      Connection connection, List<TableColumn> columns, Sql from, @Nullable TableName whole)
      throws SQLException {
    // COPY of a table saves the server a tenth, but leaves out its children and generated columns.
    String plain =
        "SELECT 1 FROM pg_class c WHERE oid = ?::regclass AND relkind = 'r' AND NOT relhassubclass AND NOT EXISTS"
            + " (SELECT 1 FROM pg_attribute WHERE attrelid = c.oid AND attgenerated <> '')";
    boolean direct =
        whole != null
            && connection.getMetaData().getDatabaseMajorVersion() >= FIRST_WITH_GENERATED_COLUMNS
            && !Statements.rows(connection, plain, quote(whole)).isEmpty();
    return Copy.out(
        connection, this::quote, columns, from, direct ? quote(requireNonNull(whole)) : null);
  }

  @Override
  public List<Sql> physicalRanges(Connection connection, TableName table, int count)
      throws SQLException {
    List<String> size =
        Statements.column(
            connection,
            "SELECT pg_relation_size(oid) / current_setting('block_size')::int FROM pg_class"
                + " WHERE oid = ?::regclass AND relkind IN ('r', 'm') AND NOT relhassubclass",
            quote(table));
    if (size.isEmpty()
        || connection.getMetaData().getDatabaseMajorVersion() < FIRST_WITH_BLOCK_RANGE_SCANS) {
      return List.of();
    }
    long blocks = Long.parseLong(size.get(0));
    long parts = Math.max(1, Math.min(count, blocks));
    List<Sql> ranges = new ArrayList<>();
    for (long part = 0; part < parts; part++) {
      String end = " AND ctid < '(" + blocks * (part + 1) / parts + ",0)'";
      ranges.add(
          Sql.of("ctid >= '(" + blocks * part / parts + ",0)'" + (part + 1 < parts ? end : "")));
    }
    return ranges;
  }

  @Override
  public List<TableName> partitionTables(Connection connection) throws SQLException {
    return tables(Statements.rows(connection, TABLES + "c.relispartition"));
  }

  /** Money is rounded to the digits of the server's currency, and an interval cut to its fields. */
  @Override
  public Map<String, Limit> limits(
      Connection connection, TableName table, List<TableColumn> columns) throws SQLException {
    Map<String, Limit> limits = new HashMap<>();
    for (TableColumn column : columns) {
      if (column.declared().name().equals("money")) {
        String digits = Statements.value(connection, "SELECT scale(0::money::numeric)");
        limits.put(column.name(), new Limit.Unlike("[-+]?\\d*\\.\\d{" + digits + "}0*[1-9]\\d*"));
      } else if (column.declared().name().equals("interval")) {
        String type =
            "SELECT format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = ?::regclass AND attname = ?";
        Limit fields =
            PostgresTypes.ofInterval(
                Statements.value(connection, type, quote(table), column.name()));
        if (fields != null) {
          limits.put(column.name(), fields);
        }
      }
    }
    return limits;
  }

  @Override
  public @Nullable Loader loader(Connection connection, TableName table) throws SQLException {
    // COPY refuses views and row security, and passes over rules.
    String copyFits =
        "SELECT 1 FROM pg_class WHERE oid = ?::regclass AND relkind IN ('r', 'p')"
            + " AND NOT relhasrules AND NOT row_security_active(oid)";
    return Statements.rows(connection, copyFits, quote(table)).isEmpty()
        ? null
        : Copy.in(connection, this::quote);
  }

  @Override
  public TemporaryTables temporaryTables() {
    return this;
  }

  @Override
  public String name(String word) {
    return "pg_temp." + word;
  }

  @Override
  public String create(String name, String selectList, String original) {
    return "CREATE TEMPORARY TABLE %s AS SELECT %s FROM %s WITH NO DATA"
        .formatted(name, selectList, original);
  }

  @Override
  public List<String> checks(Connection connection, TableName table) throws SQLException {
    return Statements.column(
        connection,
        "SELECT pg_get_expr(conbin, conrelid) FROM pg_constraint"
            + " WHERE conrelid = ?::regclass AND contype = 'c'",
        quote(table));
  }

  @Override
  public String createLike(String table, String columns, String original) {
    return "CREATE TABLE %s AS SELECT %s FROM %s WITH NO DATA".formatted(table, columns, original);
  }

  @Override
  public String truncate(String table) {
    return "TRUNCATE TABLE " + table;
  }

  @Override
  public String updateFrom(String table, String stage, List<String> keys, List<String> columns) {
    return "UPDATE %s t SET %s FROM %s s WHERE %s"
        .formatted(
            table,
            equalities("", "s.", columns, ", "),
            stage,
            equalities("t.", "s.", keys, " AND "));
  }

  /** A small table is cheap to scan, and a trigger's own queries would be steered too. */
  @Override
  public @Nullable String preferIndex(Connection connection, String table, List<String> key)
      throws SQLException {
    String steer =
        """
        SELECT set_config('enable_hashjoin', 'off', true), set_config('enable_mergejoin', 'off', true)
        FROM pg_index
        WHERE indrelid = ?::regclass AND indisunique AND indisvalid AND indpred IS NULL AND indexprs IS NULL
          AND pg_relation_size(indrelid) > %s
          AND ARRAY(SELECT attname::text FROM pg_attribute WHERE attrelid = indrelid AND attnum = ANY (indkey))
            <@ ARRAY[%s]::text[]
          AND NOT EXISTS (SELECT 1 FROM pg_trigger WHERE tgrelid = indrelid AND NOT tgisinternal)
        """
            .formatted(SMALL_TABLE_BYTES, String.join(", ", Collections.nCopies(key.size(), "?")));
    List<String> parameters = new ArrayList<>(key);
    parameters.add(0, table);
    return Statements.rows(connection, steer, parameters.toArray(new String[0])).isEmpty()
        ? null
        : "SET LOCAL enable_hashjoin TO DEFAULT; SET LOCAL enable_mergejoin TO DEFAULT";
  }

  @Override
  public void checkDeferred(Connection connection) throws SQLException {
    Statements.execute(connection, "SET CONSTRAINTS ALL IMMEDIATE");
  }

  @Override
  public NamedLocks namedLocks() {
    String key = "('x' || left(md5(?), 16))::bit(64)::bigint";
    return new NamedLocks(
        "SELECT pg_try_advisory_lock(" + key + ")::int", "SELECT pg_advisory_unlock(" + key + ")");
  }
}
