package io.millrace.components.jdbc;

import io.millrace.api.ConnectionType;
import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Splits;
import io.millrace.api.data.Batch;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.api.spread.Divisible;
import io.millrace.components.jdbc.connect.ConnectionSettings;
import io.millrace.components.jdbc.connect.Database;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.read.Incremental;
import io.millrace.components.jdbc.read.Read;
import io.millrace.components.jdbc.read.Sample;
import io.millrace.components.jdbc.read.TableRows;
import io.millrace.components.jdbc.sql.SqlScanner;
import io.millrace.components.jdbc.sql.TableName;
import io.millrace.components.jdbc.table.Catalog;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a table or a query. */
@Palette(
    name = "JdbcInput",
    family = "Databases",
    help =
        "Reads a table or a query of any database that has a JDBC driver. It can read in parallel, and only what is new since the last run.",
    aliases = {
      "tDBInput",
      "tJDBCInput",
      "tPostgresqlInput",
      "tMysqlInput",
      "tMSSqlInput",
      "tOracleInput",
      "sql"
    })
public final class JdbcInput
    implements Divisible<JdbcInput.Settings>, ConnectionType<ConnectionSettings> {
  private static final int SPLITS_OF_A_KEY = 16;

  /** How a schema's columns are found among those of a table or query. */
  public enum BindBy {
    NAME,
    POSITION
  }

  public record Settings(
      @Setting(help = SqlChecks.CONNECTION_HELP) @Nullable ConnectionSettings connection,
      @Setting(help = SqlChecks.SCHEMA_NAME_HELP) @Nullable String schemaName,
      @Setting(help = "The table or view to read, in any letter case.", editor = Editor.TABLE)
          @Nullable String table,
      @Setting(
              help = "A query to read in place of a table. :name binds a context value.",
              editor = Editor.SQL)
          @Nullable String query,
      @Setting(
              help = "A condition that the rows must meet, such as placed >= :since.",
              editor = Editor.SQL)
          @Nullable String where,
      @Setting(
              help =
                  "The columns to read, matched by name. Unless set, all, with the database's types.")
          @Nullable Schema schema,
      @Setting(
              help =
                  "Whether the schema's columns are found by name, or are the first ones in order.",
              defaultValue = "name",
              advanced = true)
          BindBy bindBy,
      @Setting(
              help =
                  "Read only what is new or changed since the last run: a column, or these settings.")
          @Nullable Incremental incremental,
      @Setting(
              help =
                  "The columns whose ranges are read in parallel. Unless set, the table's partitions, blocks or primary key.",
              advanced = true)
          List<String> splitBy,
      @Setting(
              help = "How many ranges to cut the rows into: 16 with splitBy, else 1.",
              advanced = true,
              min = 1,
              max = 3000)
          @Nullable Integer splits,
      @Setting(
              help =
                  "The most splits that are read at once, each on its own connection and thread.",
              defaultValue = "8",
              advanced = true,
              min = 1)
          int maxConnections,
      @Setting(help = "Oracle, MariaDB and MySQL: read only this partition.", advanced = true)
          @Nullable String partition,
      @Setting(
              help =
                  "Use the database's own fast way, such as COPY. The rows are the same without it.",
              defaultValue = "true",
              advanced = true)
          boolean bulk,
      @Setting(help = SqlChecks.OWN_TRANSACTION_HELP, defaultValue = "false", advanced = true)
          boolean ownTransaction) {

    int splitCount() {
      return splits != null ? splits : splitBy.isEmpty() ? 1 : SPLITS_OF_A_KEY;
    }
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    ConnectionSettings.plan(settings.connection(), planner);
    if (settings.table() == null && settings.query() == null) {
      planner.problem("give a table or a query");
    } else if (settings.table() != null && settings.query() != null) {
      planner.problem("give a table or a query, not both", "query");
    } else if (settings.table() == null && settings.partition() != null) {
      planner.problem("partition needs a table; a query names its own", "partition");
    }
    SqlChecks.check("query", settings.query(), true, Schema.EMPTY, settings.connection(), planner);
    SqlChecks.check("where", settings.where(), true, Schema.EMPTY, settings.connection(), planner);
    if (settings.incremental() != null) {
      planner.value(Incremental.LAST_VALUE, DataType.STRING);
    }
    if (settings.schema() != null) {
      planner.output(Output.MAIN, settings.schema());
    }
  }

  @Override
  public Rows open(Settings settings, RunContext context) throws Exception {
    Read read =
        new Read(
            settings.schemaName(),
            settings.table(),
            settings.query(),
            settings.where(),
            settings.partition(),
            settings.schema(),
            settings.bindBy() == BindBy.POSITION,
            settings.splitBy(),
            settings.splitCount(),
            settings.maxConnections(),
            settings.incremental(),
            settings.bulk(),
            settings.ownTransaction());
    return TableRows.open(read, Database.of(settings.connection(), context), context);
  }

  @Override
  public Splits openPart(Settings settings, Schema schema, Object part, RunContext context)
      throws Exception {
    return TableRows.openPart(
        part, Database.of(settings.connection(), context), schema, settings.bulk());
  }

  @Override
  public Class<ConnectionSettings> connectionSettings() {
    return ConnectionSettings.class;
  }

  @Override
  public String test(ConnectionSettings connection) {
    Database database = Database.of(connection);
    try (Session session = database.openExisting()) {
      DatabaseMetaData server = session.connection().getMetaData();
      return server.getDatabaseProductName() + " " + server.getDatabaseProductVersion();
    } catch (SQLException e) {
      throw database.failure("asking for the server's version", e);
    }
  }

  @Override
  public List<Table> tables(ConnectionSettings connection) {
    Database database = Database.of(connection);
    try (Session session = database.openExisting()) {
      Catalog catalog = new Catalog(session);
      String home = catalog.defaultSchema();
      List<Table> tables = new ArrayList<>();
      for (TableName table : catalog.userTables()) {
        String schema = table.schema();
        tables.add(
            new Table(
                schema == null || schema.equals(home) ? null : session.dialect().shownName(schema),
                session.dialect().shownName(table.name())));
      }
      return tables;
    } catch (SQLException e) {
      throw database.failure("listing the tables", e);
    }
  }

  @Override
  public Schema schema(ConnectionSettings connection, Table table) {
    Database database = Database.of(connection);
    try (Session session = database.openExisting()) {
      Catalog catalog = new Catalog(session);
      TableName name = catalog.existing(table.schemaName(), table.name());
      return catalog.schemaOf(name, catalog.columns(name));
    } catch (SQLException e) {
      throw database.failure("describing table " + table.name(), e);
    }
  }

  @Override
  public Batch sample(ConnectionSettings connection, String query, int rows) {
    Database database = Database.of(connection);
    try (Session session = database.openExisting()) {
      return Sample.of(session, SqlScanner.one(query, session.dialect().syntax()), rows);
    } catch (SQLException e) {
      throw database.failure("reading the query", e);
    }
  }
}
