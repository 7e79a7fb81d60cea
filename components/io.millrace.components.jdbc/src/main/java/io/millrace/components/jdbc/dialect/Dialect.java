package io.millrace.components.jdbc.dialect;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.api.data.Kind;
import io.millrace.components.jdbc.sql.Cursor;
import io.millrace.components.jdbc.sql.Declared;
import io.millrace.components.jdbc.sql.Limit;
import io.millrace.components.jdbc.sql.Loader;
import io.millrace.components.jdbc.sql.Sql;
import io.millrace.components.jdbc.sql.SqlScanner.Syntax;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.sql.TableName;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What differs between databases. This class is the generic dialect: standard SQL, and what the
 * driver says about itself. An instance serves one connection setting, on any thread.
 */
public class Dialect {
  private static final Pattern PLAIN_LOWER = Pattern.compile("[a-z][a-z0-9_]*");
  private static final Pattern PLAIN_UPPER = Pattern.compile("[A-Z][A-Z0-9_]*");

  private final TypeMap types;
  private final Set<Trait> traits;
  private volatile String quote = "\"";

  /** What a database does its own way. */
  public enum Trait {
    /** Creating and dropping a table can be rolled back. */
    TRANSACTIONAL_DDL,
    /** A statement that fails changes nothing, and the transaction goes on. */
    ATOMIC_STATEMENTS,
    /** A statement costs no round trip worth saving, and more connections bring nothing. */
    EMBEDDED,
    /** One connection writes at a time, and not while another reads. */
    SINGLE_WRITER,
    /** A transaction that changes rows makes those who read them wait. */
    WRITERS_BLOCK_READERS,
    /** {@code READ UNCOMMITTED} shows the rows of open transactions, and waits for none. */
    DIRTY_READS,
    /** What others call a schema is JDBC's catalog. */
    CATALOGS_ARE_SCHEMAS,
    /** An unquoted name stands for its upper case. */
    UPPER_CASE_NAMES,
    /** A subquery keeps its order, and keys are looked up much faster in order. */
    SORTED_LOOKUPS,
    /** A table is kept in its key's order, and takes rows in any other very slowly. */
    SLOW_OUT_OF_KEY_ORDER,
    /** It has PL/pgSQL and {@code UPDATE … RETURNING}, as PostgreSQL does. */
    POSTGRES_LANGUAGE,
    /** An insert must say that it means to give an identity column its values. */
    OVERRIDING_SYSTEM_VALUE,
    NO_SAVEPOINT_RELEASE,
    /**
     * The driver keeps a statement that it has described, which fails once its table has changed.
     */
    KEEPS_DESCRIBED_STATEMENTS,
    /** An update's count may leave out the rows that held the new values already. */
    COUNTS_ONLY_CHANGES,
    /** An engine's tasks may load a staging table, to which BIGINT columns are added. */
    STAGES_FOR_TASKS,
    /** The driver is known to leave a prepared statement usable after it has failed. */
    STATEMENTS_OUTLAST_ERRORS,
    /** A statement can name one partition, as in {@code orders PARTITION (p1)}. */
    NAMED_PARTITIONS,
    WINDOW_FUNCTIONS
  }

  public Dialect() {
    this(new TypeMap());
  }

  protected Dialect(TypeMap types, Trait... traits) {
    this.types = types;
    this.traits = Collections.synchronizedSet(EnumSet.noneOf(Trait.class));
    Collections.addAll(this.traits, traits);
  }

  public final TypeMap types() {
    return types;
  }

  public final boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** Adds a trait that only a connection can tell. */
  protected final void learn(Trait trait) {
    traits.add(trait);
  }

  public Set<Syntax> syntax() {
    return EnumSet.noneOf(Syntax.class);
  }

  /** The driver's properties that Millrace relies on. The user's own win. */
  public Map<String, String> driverProperties(Class<?> driver) {
    return Map.of();
  }

  /** Sets up a new connection, which still commits each statement. */
  public void configure(Connection connection) throws SQLException {
    DatabaseMetaData database = connection.getMetaData();
    quote = requireNonNullElse(database.getIdentifierQuoteString(), "").strip();
    if (database.storesUpperCaseIdentifiers()) {
      traits.add(Trait.UPPER_CASE_NAMES);
    }
    if (database.supportsDataDefinitionAndDataManipulationTransactions()
        && !database.dataDefinitionCausesTransactionCommit()) {
      traits.add(Trait.TRANSACTIONAL_DDL);
    }
    if (!database.supportsSchemasInTableDefinitions()
        && database.supportsCatalogsInTableDefinitions()) {
      traits.add(Trait.CATALOGS_ARE_SCHEMAS);
    }
  }

  public String quote(String name) {
    return quote.isEmpty() ? unquoted(name) : quote + name.replace(quote, quote + quote) + quote;
  }

  private static String unquoted(String name) {
    if (!PLAIN_LOWER.matcher(name.toLowerCase(Locale.ROOT)).matches()) {
      throw new JobException("this driver cannot quote names, so '" + name + "' cannot be used");
    }
    return name;
  }

  public final String quote(TableName table) {
    return (table.schema() == null ? "" : quote(table.schema()) + ".") + quote(table.name());
  }

  /** Quotes a table, and the only one of its partitions that a statement is to touch. */
  public final String quote(TableName table, @Nullable String partition) {
    return quote(table) + (partition == null ? "" : " PARTITION (" + quote(partition) + ")");
  }

  /** Quotes each name after a prefix, such as an alias and its dot, with commas between. */
  public final String list(String prefix, List<String> names) {
    StringJoiner list = new StringJoiner(", ");
    for (String name : names) {
      list.add(prefix + quote(name));
    }
    return list.toString();
  }

  /** Pairs each name of two tables, as in {@code t."a" = s."a" AND t."b" = s."b"}. */
  public final String equalities(String left, String right, List<String> names, String between) {
    StringJoiner list = new StringJoiner(between);
    for (String name : names) {
      list.add(left + quote(name) + " = " + right + quote(name));
    }
    return list.toString();
  }

  /** The name to create, such that SQL which leaves a lower-case name unquoted finds it. */
  public final String storedName(String name) {
    return has(Trait.UPPER_CASE_NAMES) && PLAIN_LOWER.matcher(name).matches()
        ? name.toUpperCase(Locale.ROOT)
        : name;
  }

  /** Undoes {@link #storedName}. */
  public final String shownName(String name) {
    return has(Trait.UPPER_CASE_NAMES) && PLAIN_UPPER.matcher(name).matches()
        ? name.toLowerCase(Locale.ROOT)
        : name;
  }

  /** Refuses a name that the database would cut short. */
  public void checkName(String name) {}

  /** How a prepared statement spells a question mark that is no parameter. */
  public String questionMark() {
    return "?";
  }

  /**
   * Returns the tables and views of that name in any letter case, or null to leave the search to
   * the driver's metadata.
   */
  public @Nullable List<TableName> candidates(Connection connection, TableName name)
      throws SQLException {
    return null;
  }

  /** Describes a query's columns. */
  public List<TableColumn> describe(PreparedStatement query) throws SQLException {
    ResultSetMetaData columns = query.getMetaData();
    return columns == null || columns.getColumnCount() == 0
        ? describeByRunning(query)
        : columns(columns);
  }

  public final List<TableColumn> describeByRunning(PreparedStatement query) throws SQLException {
    query.setMaxRows(1);
    try (ResultSet results = query.executeQuery()) {
      return columns(results.getMetaData());
    }
  }

  private List<TableColumn> columns(ResultSetMetaData result) throws SQLException {
    List<TableColumn> columns = new ArrayList<>();
    for (int at = 1; at <= result.getColumnCount(); at++) {
      Declared declared =
          new Declared(
              result.getColumnType(at),
              requireNonNullElse(result.getColumnTypeName(at), "").toLowerCase(Locale.ROOT),
              result.getPrecision(at),
              result.getScale(at));
      columns.add(
          new TableColumn(
              result.getColumnLabel(at),
              at,
              declared,
              types.columnType(declared),
              result.isNullable(at) != ResultSetMetaData.columnNoNulls,
              result.isAutoIncrement(at)));
    }
    return columns;
  }

  /** Mends what the driver has said of a table's columns. */
  public List<TableColumn> corrected(
      Connection connection, TableName table, List<TableColumn> columns) throws SQLException {
    return columns;
  }

  /** Whether the database refused a row, rather than the statement, transaction or connection. */
  public boolean isRefusal(SQLException failure) {
    String state = requireNonNullElse(failure.getSQLState(), "");
    return state.startsWith("22")
        || state.startsWith("23")
        || state.startsWith("44")
        || state.startsWith("45");
  }

  /** Whether a rollback failed only because the database had ended the transaction itself. */
  public boolean saysAlreadyRolledBack(SQLException failure) {
    return false;
  }

  /** The database's own words for a failure, without what the driver adds. */
  public String reason(SQLException failure) {
    return requireNonNullElse(failure.getMessage(), failure.toString());
  }

  /** Makes all of the connection's next transaction read one moment, as far as that is cheap. */
  public void beginRead(Connection connection) throws SQLException {}

  /** The locks that a reader takes before its moment, or null if a moment alone shows all rows. */
  public @Nullable ReadLocks readLocks() {
    return null;
  }

  /**
   * Returns the moment that a connection reads, for others to join, or null if it must read alone.
   *
   * @param table quoted; null for a query
   */
  public @Nullable Snapshot share(
      Connection leader, @Nullable String table, Snapshot.Connector connector) throws SQLException {
    return Snapshot.NONE;
  }

  /** Returns the snapshot of a {@link Snapshot#name}, to join it. */
  public Snapshot snapshot(String name) {
    return Snapshot.NONE;
  }

  /** The fetch size with which the driver streams a result. */
  public int fetchSize(Connection connection) {
    return 1000;
  }

  /**
   * Starts a query by the database's fastest way, or returns null if that cannot serve it.
   *
   * @param from the query from its {@code FROM} on
   * @param whole the table, if the query reads all of one
   */
  public @Nullable Cursor unload(
      Connection connection, List<TableColumn> columns, Sql from, @Nullable TableName whole)
      throws SQLException {
    return null;
  }

  /** Returns conditions that split a table by where its rows lie, or none if it has no such. */
  public List<Sql> physicalRanges(Connection connection, TableName table, int count)
      throws SQLException {
    return List.of();
  }

  /** The names of a table's partitions, where it has {@link Trait#NAMED_PARTITIONS}. */
  public List<String> partitions(Connection connection, TableName table) throws SQLException {
    return List.of();
  }

  /** The tables that are only parts of another, whose rows that one shows too. */
  public List<TableName> partitionTables(Connection connection) throws SQLException {
    return List.of();
  }

  public String remainder(String dividend, long divisor) {
    return "MOD(" + dividend + ", " + divisor + ")";
  }

  /** Counts rows, however many. */
  public String count() {
    return "COUNT(*)";
  }

  /**
   * The database's present time, as a date, a timestamp or an instant. It must not be ahead of the
   * clock of those who write its tables.
   *
   * @param jobs the job's own time zone
   */
  public String clock(Kind kind, ZoneOffset jobs) {
    return kind == Kind.INSTANT
        ? "CURRENT_TIMESTAMP"
        : kind == Kind.DATE ? "CURRENT_DATE" : "LOCALTIMESTAMP";
  }

  /** Sets up a connection that writes, so that it sees what other connections stage. */
  public void beginWrite(Connection connection) throws SQLException {}

  /** Waits for other writers, where only one at a time may write to the database. */
  public void awaitTurnToWrite(Connection connection) throws SQLException {}

  /** The views that would follow a table when it is renamed, and keep it from being dropped. */
  public List<String> viewsBoundTo(Connection connection, TableName table) throws SQLException {
    return List.of();
  }

  /** The start of an update, up to its {@code SET}. */
  public String update(String table) {
    return "UPDATE " + table;
  }

  /** The limits of a table's columns, by name, that only the database's own catalogue tells. */
  public Map<String, Limit> limits(
      Connection connection, TableName table, List<TableColumn> columns) throws SQLException {
    return Map.of();
  }

  /** Fails for a table that the transaction could not protect. */
  public void checkWritable(Connection connection, TableName table) throws SQLException {}

  /** Returns the fastest way to append to a table, or null if that is a JDBC batch. */
  public @Nullable Loader loader(Connection connection, TableName table) throws SQLException {
    return null;
  }

  /** How to stage rows inside a transaction, or null if the database is not asked to. */
  public @Nullable TemporaryTables temporaryTables() {
    return null;
  }

  /** The conditions of a table's check constraints, as far as they can be read. */
  public List<String> checks(Connection connection, TableName table) throws SQLException {
    return List.of();
  }

  /** What follows the columns of {@code CREATE TABLE}. */
  public String tableOptions() {
    return "";
  }

  /** Creates an empty table with some columns of another, and none of its constraints. */
  public String createLike(String table, String columns, String original) {
    return "CREATE TABLE %s AS (SELECT %s FROM %s) WITH NO DATA"
        .formatted(table, columns, original);
  }

  /** Empties a table that no other refers to, inside the transaction. */
  public String truncate(String table) {
    return "DELETE FROM " + table;
  }

  /** Renames tables, in this order, in as few statements as the database allows. */
  public List<String> rename(List<Map.Entry<TableName, TableName>> renames) {
    List<String> statements = new ArrayList<>();
    for (Map.Entry<TableName, TableName> rename : renames) {
      statements.add(
          "ALTER TABLE %s RENAME TO %s"
              .formatted(quote(rename.getKey()), quote(rename.getValue().name())));
    }
    return statements;
  }

  /** Appends the rows of a {@code VALUES} or {@code SELECT}, their own identity values included. */
  public String insert(String table, List<TableColumn> columns, String rows) {
    boolean overrides = has(Trait.OVERRIDING_SYSTEM_VALUE) && TableColumn.anyGenerated(columns);
    return "INSERT INTO "
        + table
        + " ("
        + list("", TableColumn.names(columns))
        + ") "
        + (overrides ? "OVERRIDING SYSTEM VALUE " : "")
        + rows;
  }

  /**
   * Sets columns of the table {@code t} to those of the row of the stage {@code s} with its key.
   */
  public String updateFrom(String table, String stage, List<String> keys, List<String> columns) {
    return "MERGE INTO %s t USING %s s ON (%s) WHEN MATCHED THEN UPDATE SET %s"
        .formatted(
            table,
            stage,
            equalities("t.", "s.", keys, " AND "),
            equalities("", "s.", columns, ", "));
  }

  /** Deletes the rows whose key is in the stage. */
  public String deleteMatching(String table, String stage, List<String> keys) {
    return "DELETE FROM %s t WHERE EXISTS (SELECT 1 FROM %s s WHERE %s)"
        .formatted(table, stage, equalities("t.", "s.", keys, " AND "));
  }

  /**
   * Has the next statements find a table's rows through the key's index, where the database would
   * rather scan the table once for every chunk.
   *
   * @param table quoted
   * @return the statement that ends this, or null if none is needed
   */
  public @Nullable String preferIndex(Connection connection, String table, List<String> key)
      throws SQLException {
    return null;
  }

  /** What to ask before each statement, or null if the driver itself tells of a dead database. */
  public @Nullable Pulse pulse(Connection connection) {
    return null;
  }

  /** Puts what has committed on the disk, where a commit alone does not. */
  public void makeDurable(Connection connection) throws SQLException {}

  /** Checks now what the database would check at the commit. */
  public void checkDeferred(Connection connection) throws SQLException {}

  /** The named locks that end with their connection, or null if the database has none. */
  public @Nullable NamedLocks namedLocks() {
    return null;
  }
}
