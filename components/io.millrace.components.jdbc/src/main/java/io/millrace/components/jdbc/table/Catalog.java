package io.millrace.components.jdbc.table;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.dialect.Dialect.Trait;
import io.millrace.components.jdbc.sql.Limit;
import io.millrace.components.jdbc.sql.Spelling;
import io.millrace.components.jdbc.sql.Sql;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.sql.TableName;
import io.millrace.support.text.Names;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Looks up tables, their columns and their keys. */
public final class Catalog {
  private static final Set<String> SYSTEM_SCHEMAS =
      Set.of("information_schema", "pg_catalog", "mysql", "performance_schema", "sys", "system");

  private final Session session;
  private final Connection connection;
  private final Dialect dialect;

  /** The name under which a table exists, or would be created. */
  public record Located(TableName name, boolean exists) {}

  public Catalog(Session session) {
    this.session = session;
    connection = session.connection();
    dialect = session.dialect();
  }

  /** Finds a table in any letter case. With no schema given, {@code sales.orders} may name one. */
  public Located locate(@Nullable String schemaName, String table) throws SQLException {
    String schema = schemaName == null ? null : schema(schemaName);
    TableName found = find(new TableName(schema, table));
    if (found != null) {
      return new Located(found, true);
    }
    int dot = table.indexOf('.');
    if (schema == null
        && dot > 0
        && Spelling.ignoringCase(table.substring(0, dot), schemas()) >= 0) {
      return locate(table.substring(0, dot), table.substring(dot + 1));
    }
    TableName name =
        new TableName(schema == null ? defaultSchema() : schema, dialect.storedName(table));
    return new Located(name, WorkTables.restoreInterrupted(session, name));
  }

  /** Like {@link #locate}, for a table that must exist. */
  public TableName existing(@Nullable String schemaName, String table) throws SQLException {
    Located located = locate(schemaName, table);
    if (!located.exists()) {
      throw missing(located.name(), "");
    }
    return located.name();
  }

  /** The failure for a table that is not there, with the nearest name or else the advice. */
  public JobException missing(TableName table, String advice) throws SQLException {
    List<String> names = new ArrayList<>();
    for (TableName other : tables(table.schema(), true)) {
      names.add(dialect.shownName(other.name()));
    }
    String shown = dialect.shownName(table.name());
    boolean advise = !advice.isEmpty() && Names.nearest(shown, names) == null;
    return new JobException(
        "table %s does not exist in %s%s"
            .formatted(
                shown,
                table.schema() == null
                    ? session.database()
                    : table.schema() + " of " + session.database(),
                advise ? "; " + advice : Names.hint(shown, names)));
  }

  private @Nullable TableName find(TableName wanted) throws SQLException {
    List<TableName> candidates = dialect.candidates(connection, wanted);
    if (candidates == null) {
      candidates = tables(wanted.schema() == null ? defaultSchema() : wanted.schema(), true);
    }
    List<String> names = new ArrayList<>();
    for (TableName candidate : candidates) {
      names.add(candidate.name());
    }
    int index = Spelling.ignoringCase(wanted.name(), names);
    return index < 0 ? null : candidates.get(index);
  }

  /** Returns the database's spelling of a schema, or of the default one. */
  public @Nullable String schema(@Nullable String wanted) throws SQLException {
    if (wanted == null) {
      return defaultSchema();
    }
    List<String> schemas = schemas();
    int index = Spelling.ignoringCase(wanted, schemas);
    if (index < 0) {
      throw new JobException(
          session.database() + " has no schema '" + wanted + "'" + Names.hint(wanted, schemas));
    }
    return schemas.get(index);
  }

  public @Nullable String defaultSchema() throws SQLException {
    return catalogsAreSchemas() ? connection.getCatalog() : connection.getSchema();
  }

  public List<String> schemas() throws SQLException {
    DatabaseMetaData database = connection.getMetaData();
    List<String> names = new ArrayList<>();
    try (ResultSet rows = catalogsAreSchemas() ? database.getCatalogs() : database.getSchemas()) {
      while (rows.next()) {
        names.add(rows.getString(1));
      }
    }
    return names;
  }

  /** The tables of a schema, by name; with no schema, those of a database that has none. */
  public List<TableName> tables(@Nullable String schema, boolean views) throws SQLException {
    if (schema == null && catalogsAreSchemas()) {
      throw new JobException("no database is chosen; add one to the URL, or set schemaName");
    }
    List<TableName> tables = new ArrayList<>();
    try (ResultSet rows =
        connection.getMetaData().getTables(catalogOf(schema), schemaOf(schema), "%", null)) {
      while (rows.next()) {
        TableName table = name(rows, "TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME");
        String type = requireNonNullElse(rows.getString("TABLE_TYPE"), "");
        boolean wanted =
            type.endsWith("TABLE") || (views && (type.endsWith("VIEW") || type.equals("SYNONYM")));
        // The schema was taken as a pattern, in which an underscore matches anything.
        if (wanted
            && !type.startsWith("SYSTEM")
            && (schema == null || schema.equals(table.schema()))) {
          tables.add(table);
        }
      }
    }
    tables.sort(Comparator.comparing(TableName::name));
    return tables;
  }

  /** The tables and views of every schema but the database's own. */
  public List<TableName> userTables() throws SQLException {
    List<String> schemas = schemas();
    List<TableName> tables = new ArrayList<>(schemas.isEmpty() ? tables(null, true) : List.of());
    for (String schema : schemas) {
      if (!SYSTEM_SCHEMAS.contains(schema.toLowerCase(Locale.ROOT))) {
        tables.addAll(tables(schema, true));
      }
    }
    tables.removeIf(WorkTables::isWorkTable);
    return tables;
  }

  /** Returns the database's spelling of a table's partition, if one is wanted. */
  public @Nullable String partition(TableName table, @Nullable String wanted) throws SQLException {
    if (wanted == null) {
      return null;
    }
    if (!dialect.has(Trait.NAMED_PARTITIONS)) {
      throw new JobException(
          "partition is for Oracle, MariaDB and MySQL; in PostgreSQL, give the partition as the table");
    }
    List<String> names = dialect.partitions(connection, table);
    int index = Spelling.ignoringCase(wanted, names);
    if (index < 0) {
      throw new JobException(
          "table "
              + table.name()
              + " has no partition '"
              + wanted
              + "'"
              + Names.hint(wanted, names));
    }
    return names.get(index);
  }

  /** Whether an index starts with one of these columns. */
  public boolean isIndexed(TableName table, List<String> columns) throws SQLException {
    List<String> primary = primaryKey(table);
    return (!primary.isEmpty() && columns.contains(primary.get(0)))
        || indexes(table, false).stream().anyMatch(index -> columns.contains(index.get(0)));
  }

  public List<TableColumn> columns(TableName table) throws SQLException {
    return dialect.corrected(
        connection,
        table,
        describe(Sql.of("SELECT * FROM " + dialect.quote(table) + " WHERE 1 = 0")));
  }

  /** Like {@link #columns}, with all that a value must meet to be stored unchanged. */
  public List<TableColumn> columnsToWrite(TableName table) throws SQLException {
    List<TableColumn> columns = columns(table);
    Map<String, Limit> limits = dialect.limits(connection, table, columns);
    List<TableColumn> limited = new ArrayList<>();
    for (TableColumn column : columns) {
      Limit limit = limits.get(column.name());
      limited.add(limit == null ? column : column.limitedBy(limit));
    }
    return limited;
  }

  public List<TableColumn> describe(Sql query) throws SQLException {
    Sql fresh =
        dialect.has(Trait.KEEPS_DESCRIBED_STATEMENTS)
            ? query.then("\n-- " + System.nanoTime())
            : query;
    try (PreparedStatement statement = session.prepare(fresh)) {
      return dialect.describe(statement);
    }
  }

  /** A table's columns as a job would declare them. */
  public Schema schemaOf(TableName table, List<TableColumn> columns) throws SQLException {
    List<String> key = primaryKey(table);
    List<Column> declared = new ArrayList<>();
    for (TableColumn column : columns) {
      Column optional = declaration(column, columns);

      declared.add(
          key.contains(column.name())
              ? optional.asKey()
              : column.nullable() ? optional : optional.asRequired());
    }
    return new Schema(declared);
  }

  /** A column as a job would declare it, neither required nor a key. */
  public Column declaration(TableColumn column, List<TableColumn> all) {
    String shown = dialect.shownName(column.name());
    boolean taken = !shown.equals(column.name()) && TableColumn.names(all).contains(shown);
    return Column.of(taken ? column.name() : shown, column.type().natural());
  }

  public List<String> primaryKey(TableName table) throws SQLException {
    SortedMap<Integer, String> columns = new TreeMap<>();
    try (ResultSet rows =
        connection
            .getMetaData()
            .getPrimaryKeys(catalogOf(table.schema()), schemaOf(table.schema()), table.name())) {
      while (rows.next()) {
        String column = rows.getString("COLUMN_NAME");
        columns.put(rows.getInt("KEY_SEQ"), column);
      }
    }
    return List.copyOf(columns.values());
  }

  /** The columns of each index, in order. */
  public Collection<List<String>> indexes(TableName table, boolean uniqueOnly) throws SQLException {
    Map<String, List<String>> indexes = new LinkedHashMap<>();
    try (ResultSet rows =
        connection
            .getMetaData()
            .getIndexInfo(
                catalogOf(table.schema()),
                schemaOf(table.schema()),
                table.name(),
                uniqueOnly,
                true)) {
      while (rows.next()) {
        String index = rows.getString("INDEX_NAME");
        String column = rows.getString("COLUMN_NAME");
        if (index != null && column != null) {
          indexes.computeIfAbsent(index, unused -> new ArrayList<>()).add(column);
        }
      }
    }
    return indexes.values();
  }

  /** The foreign keys that refer to a table. */
  public List<ForeignKey> children(TableName table) throws SQLException {
    return foreignKeys(
        connection
            .getMetaData()
            .getExportedKeys(catalogOf(table.schema()), schemaOf(table.schema()), table.name()));
  }

  /** A table's own foreign keys. */
  public List<ForeignKey> parents(TableName table) throws SQLException {
    return foreignKeys(
        connection
            .getMetaData()
            .getImportedKeys(catalogOf(table.schema()), schemaOf(table.schema()), table.name()));
  }

  private List<ForeignKey> foreignKeys(ResultSet rows) throws SQLException {
    Map<List<Object>, ForeignKey> keys = new LinkedHashMap<>();
    try (rows) {
      int unnamed = 0;
      while (rows.next()) {
        TableName parent = name(rows, "PKTABLE_CAT", "PKTABLE_SCHEM", "PKTABLE_NAME");
        String parentColumn = rows.getString("PKCOLUMN_NAME");
        TableName child = name(rows, "FKTABLE_CAT", "FKTABLE_SCHEM", "FKTABLE_NAME");
        String column = rows.getString("FKCOLUMN_NAME");
        unnamed += rows.getInt("KEY_SEQ") == 1 ? 1 : 0;
        String name = requireNonNullElse(rows.getString("FK_NAME"), "");
        ForeignKey key =
            keys.computeIfAbsent(
                List.of(child, parent, name.isEmpty() ? unnamed : name),
                unused -> new ForeignKey(child, new ArrayList<>(), parent, new ArrayList<>()));
        key.columns().add(column);
        key.parentColumns().add(parentColumn);
      }
    }
    return List.copyOf(keys.values());
  }

  private TableName name(ResultSet row, String catalog, String schema, String table)
      throws SQLException {
    String owner = row.getString(catalogsAreSchemas() ? catalog : schema);
    return new TableName(owner == null || owner.isEmpty() ? null : owner, row.getString(table));
  }

  private boolean catalogsAreSchemas() {
    return dialect.has(Trait.CATALOGS_ARE_SCHEMAS);
  }

  private @Nullable String catalogOf(@Nullable String schema) {
    return catalogsAreSchemas() ? schema : null;
  }

  private @Nullable String schemaOf(@Nullable String schema) {
    return catalogsAreSchemas() ? null : schema;
  }
}
