package io.millrace.components.jdbc.dialect;

import io.millrace.api.data.Kind;
import io.millrace.components.jdbc.sql.Limit;
import io.millrace.components.jdbc.sql.Loader;
import io.millrace.components.jdbc.sql.SqlScanner.Syntax;
import io.millrace.components.jdbc.sql.Statements;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.sql.TableName;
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

/** Microsoft SQL Server. */
final class SqlServerDialect extends Dialect implements TemporaryTables {
  /** Nulls, constraints, duplicate keys, truncation and overflow; then what users raise. */
  private static final Set<Integer> REFUSALS =
      Set.of(220, 242, 515, 547, 550, 1946, 2601, 2627, 2628, 4815, 8115, 8152);

  private static final int FIRST_USER_ERROR = 50_000;

  SqlServerDialect() {
    super(
        new SqlServerTypes(),
        Trait.TRANSACTIONAL_DDL,
        Trait.WRITERS_BLOCK_READERS,
        Trait.NO_SAVEPOINT_RELEASE,
        Trait.WINDOW_FUNCTIONS);
  }

  @Override
  public String clock(Kind kind, ZoneOffset jobs) {
    return kind == Kind.INSTANT
        ? "SYSDATETIMEOFFSET()"
        : kind == Kind.DATE ? "CAST(SYSDATETIME() AS date)" : "SYSDATETIME()";
  }

  @Override
  public Set<Syntax> syntax() {
    return EnumSet.of(Syntax.BRACKETED_NAMES, Syntax.NESTED_COMMENTS, Syntax.BATCHES);
  }

  /** A server's user options can hide the counts of rows, or end the transaction at any refusal. */
  @Override
  public void configure(Connection connection) throws SQLException {
    if (isSqlServer(connection)) {
      Statements.execute(connection, "SET NOCOUNT OFF; SET XACT_ABORT OFF");
    }
  }

  /** Others speak this dialect too, and lack its options and its catalogue. */
  private static boolean isSqlServer(Connection connection) throws SQLException {
    return connection.getMetaData().getDatabaseProductName().equals("Microsoft SQL Server");
  }

  @Override
  public String quote(String name) {
    return "[" + name.replace("]", "]]") + "]";
  }

  @Override
  public boolean isRefusal(SQLException failure) {
    return super.isRefusal(failure)
        || REFUSALS.contains(failure.getErrorCode())
        || failure.getErrorCode() >= FIRST_USER_ERROR;
  }

  @Override
  public String count() {
    return "COUNT_BIG(*)";
  }

  @Override
  public String remainder(String dividend, long divisor) {
    return dividend + " % " + divisor;
  }

  @Override
  public @Nullable Loader loader(Connection connection, TableName table) {
    return BulkCopy.of(connection);
  }

  @Override
  public Map<String, Limit> limits(
      Connection connection, TableName table, List<TableColumn> columns) throws SQLException {
    Map<String, Limit> limits = new HashMap<>();
    if (isSqlServer(connection)) {
      String query =
          "SELECT name, CAST(COLLATIONPROPERTY(collation_name, 'CodePage') AS int) FROM sys.columns"
              + " WHERE object_id = OBJECT_ID(?) AND TYPE_NAME(system_type_id) IN ('char', 'varchar', 'text')";
      for (List<String> column : Statements.rows(connection, query, quote(table))) {
        Charset charset = charsetOf(column.get(1));
        if (charset != null) {
          limits.put(column.get(0), new Limit.Repertoire(charset));
        }
      }
    }
    return limits;
  }

  /** Returns null for UTF-8, which holds everything. */
  static @Nullable Charset charsetOf(String codePage) {
    for (String family : List.of("windows-", "IBM")) {
      if (Charset.isSupported(family + codePage)) {
        return Charset.forName(family + codePage);
      }
    }
    return null;
  }

  @Override
  public TemporaryTables temporaryTables() {
    return this;
  }

  @Override
  public String name(String word) {
    return "#" + word;
  }

  @Override
  public String create(String name, String selectList, String original) {
    return createLike(name, selectList, original);
  }

  @Override
  public List<String> checks(Connection connection, TableName table) throws SQLException {
    return Statements.column(
        connection,
        "SELECT definition FROM sys.check_constraints"
            + " WHERE parent_object_id = OBJECT_ID(?) AND is_disabled = 0",
        quote(table));
  }

  /** The UNION keeps the copy from inheriting an IDENTITY. */
  @Override
  public String createLike(String table, String columns, String original) {
    return "SELECT %2$s INTO %1$s FROM %3$s WHERE 1 = 0 UNION ALL SELECT %2$s FROM %3$s WHERE 1 = 0"
        .formatted(table, columns, original);
  }

  @Override
  public String truncate(String table) {
    return "TRUNCATE TABLE " + table;
  }

  @Override
  public String insert(String table, List<TableColumn> columns, String rows) {
    String insert = super.insert(table, columns, rows);
    return TableColumn.anyGenerated(columns)
        ? "SET IDENTITY_INSERT %1$s ON; %2$s; SET IDENTITY_INSERT %1$s OFF".formatted(table, insert)
        : insert;
  }

  @Override
  public String updateFrom(String table, String stage, List<String> keys, List<String> columns) {
    return super.updateFrom(table, stage, keys, columns) + ";";
  }

  @Override
  public String deleteMatching(String table, String stage, List<String> keys) {
    return "MERGE INTO %s t USING %s s ON (%s) WHEN MATCHED THEN DELETE;"
        .formatted(table, stage, equalities("t.", "s.", keys, " AND "));
  }

  @Override
  public NamedLocks namedLocks() {
    String call = "SET NOCOUNT ON; DECLARE @r int; EXEC @r = %s, @LockOwner = 'Session'; SELECT %s";
    return new NamedLocks(
        call.formatted(
            "sp_getapplock @Resource = ?, @LockMode = 'Exclusive', @LockTimeout = 0",
            "CASE WHEN @r >= 0 THEN 1 ELSE 0 END"),
        call.formatted("sp_releaseapplock @Resource = ?", "@r"));
  }
}
