package io.millrace.components.spark;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.ConnectionType;
import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Splits;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.api.spread.Divisible;
import io.millrace.support.spark.SparkInstance;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a table of Spark's catalog, or a query. */
@Palette(
    name = "SparkInput",
    family = "Spark",
    help =
        "Reads a Spark or Hive table, or a Spark SQL query. Only the schema's columns and the partitions that where selects are read.",
    aliases = {"tHiveInput", "tSqlRow", "hive"})
public final class SparkInput
    implements Divisible<SparkInput.Settings>, ConnectionType<SparkInstance> {
  public record Settings(
      @Setting(help = SparkConnection.HELP) @Nullable SparkInstance connection,
      @Setting(help = SparkConnection.MASTER_HELP, advanced = true) @Nullable String master,
      @Setting(help = "The table's database. Unless set, default.") @Nullable String schemaName,
      @Setting(help = "The table or view to read.", editor = Editor.TABLE) @Nullable String table,
      @Setting(
              help = "A query to read in place of a table. :name binds a context value.",
              editor = Editor.SQL)
          @Nullable String query,
      @Setting(
              help =
                  "A condition that the rows must meet, such as day = :day. One on partition columns prunes partitions.",
              editor = Editor.SQL)
          @Nullable String where,
      @Setting(help = "The columns to read, matched by name. Unless set, all, with Spark's types.")
          @Nullable Schema schema)
      implements SparkInstance.User {
    @Override
    public SparkInstance spark() {
      return requireNonNullElse(connection, SparkInstance.DEFAULT).withMaster(master);
    }

    String label() {
      return table == null ? "the query" : "table " + table;
    }
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    settings.spark().plan(planner);
    if (settings.table() == null && settings.query() == null) {
      planner.problem("give a table or a query");
    } else if (settings.table() != null && settings.query() != null) {
      planner.problem("give a table or a query, not both", "query");
    }
    if (settings.schema() != null) {
      planner.output(Output.MAIN, settings.schema());
    }
  }

  @Override
  public Rows open(Settings settings, RunContext context) throws Exception {
    Session session = Session.of(settings.spark(), context);
    if (settings.table() != null && !context.isTrial()) {
      new Journal(session, Sql.qualified(settings.schemaName(), settings.table()), context)
          .settleForReading();
    }
    Query query =
        session.call("reading " + settings.label(), () -> Query.of(settings, session, context));
    return settings.spark().isConnect()
        ? new StreamedRows(session, query)
        : PartitionedRows.of(session, query);
  }

  @Override
  public Splits openPart(Settings settings, Schema schema, Object part, RunContext context) {
    return PartitionedRows.openPart(part, schema, settings.label());
  }

  @Override
  public Class<SparkInstance> connectionSettings() {
    return SparkInstance.class;
  }

  @Override
  public List<String> libraries(SparkInstance connection) {
    return connection.libraries();
  }

  @Override
  public String test(SparkInstance connection) throws IOException {
    try (Session session = Session.outsideJob(connection)) {
      return Catalog.test(session);
    }
  }

  @Override
  public List<Table> tables(SparkInstance connection) throws IOException {
    try (Session session = Session.outsideJob(connection)) {
      return Catalog.tables(session);
    }
  }

  @Override
  public Schema schema(SparkInstance connection, Table table) throws IOException {
    try (Session session = Session.outsideJob(connection)) {
      return Catalog.schema(session, table);
    }
  }
}
