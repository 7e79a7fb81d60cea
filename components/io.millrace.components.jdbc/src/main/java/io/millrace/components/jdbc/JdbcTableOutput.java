package io.millrace.components.jdbc;

import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.SinkContext;
import io.millrace.api.TableAction;
import io.millrace.api.expression.Expression;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.lineage.Use;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.api.spread.Shareable;
import io.millrace.components.jdbc.connect.ConnectionSettings;
import io.millrace.components.jdbc.connect.Database;
import io.millrace.components.jdbc.transaction.SubjobTransaction;
import io.millrace.components.jdbc.write.DataAction;
import io.millrace.components.jdbc.write.Outcome;
import io.millrace.components.jdbc.write.StagePart;
import io.millrace.components.jdbc.write.TableWriter;
import io.millrace.components.jdbc.write.Write;
import io.millrace.support.text.Names;
import java.io.Serializable;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes rows to a table. */
@Palette(
    name = "JdbcTableOutput",
    family = "Databases",
    help =
        "Inserts, updates or deletes rows of a table, in bulk and in one transaction. A row that the database refuses is rejected alone.",
    aliases = {
      "tDBOutput",
      "tJDBCOutput",
      "tPostgresqlOutput",
      "tMysqlOutput",
      "tMSSqlOutput",
      "tOracleOutput",
      "tDBBulkExec",
      "Table output"
    })
public final class JdbcTableOutput implements Shareable<JdbcTableOutput.Settings> {
  /** What becomes of an update's row whose key is not in the table. */
  public enum Unmatched {
    REJECT,
    SKIP
  }

  public record Settings(
      @Setting(help = SqlChecks.CONNECTION_HELP) @Nullable ConnectionSettings connection,
      @Setting(help = SqlChecks.SCHEMA_NAME_HELP) @Nullable String schemaName,
      @Setting(
              help = "The table, in any letter case. Its columns are matched by name.",
              editor = Editor.TABLE)
          String table,
      @Setting(
              help = "What to do to the table first. It is undone if the subjob fails.",
              defaultValue = "none")
          TableAction actionOnTable,
      @Setting(
              help = "What each row does. All but insert find the table's row by its key.",
              defaultValue = "insert")
          DataAction actionOnData,
      @Setting(
              help =
                  "The columns to find rows by, in which null matches null. Unless set, the schema's key columns, or else the table's primary key.",
              editor = Editor.COLUMN,
              shownWhen = "actionOnData=update|upsert|insertIfNotExists|delete")
          List<String> keys,
      @Setting(
              help = "What becomes of a row whose key is not in the table.",
              defaultValue = "reject",
              shownWhen = "actionOnData=update")
          Unmatched unmatched,
      @Setting(
              help = "Columns that an update leaves as they are, such as a creation time.",
              editor = Editor.COLUMN,
              advanced = true,
              shownWhen = "actionOnData=update|upsert")
          List<String> keepOnUpdate,
      @Setting(
              help = "The table's column for each input column whose name differs.",
              advanced = true)
          Map<String, String> columns,
      @Setting(
              help =
                  "A table that takes all rows first, so that the target is locked only while they move over. One that does not exist is created like the target and dropped afterwards.",
              advanced = true)
          @Nullable String stagingTable,
      @Setting(
              help =
                  "Delete the rows that an existing staging table holds, whoever put them there.",
              defaultValue = "false",
              advanced = true,
              shownWhen = "stagingTable")
          boolean clearStagingTable,
      @Setting(
              help = "How many connections load at once. More than one go through a staging table.",
              defaultValue = "1",
              advanced = true,
              min = 1,
              max = 64)
          int writers,
      @Setting(
              help = "Oracle, MariaDB and MySQL: write, and truncate, only this partition.",
              advanced = true)
          @Nullable String partition,
      @Setting(
              help =
                  "Store an empty string as null. Oracle has no empty string, and rejects the row otherwise.",
              defaultValue = "false",
              advanced = true)
          boolean emptyAsNull,
      @Setting(
              help =
                  "Use the database's own fast way, such as COPY. Rows and rejects are the same without it.",
              defaultValue = "true",
              advanced = true)
          boolean bulk,
      @Setting(
              help = "Rows in a JDBC batch, where no faster way applies.",
              defaultValue = "2000",
              advanced = true,
              min = 1)
          int batchSize,
      @Setting(help = SqlChecks.OWN_TRANSACTION_HELP, defaultValue = "false", advanced = true)
          boolean ownTransaction) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    ConnectionSettings.plan(settings.connection(), planner);
    SqlChecks.columns("keys", settings.keys(), planner);
    SqlChecks.columns("keepOnUpdate", settings.keepOnUpdate(), planner);
    for (String column : settings.columns().keySet()) {
      planner.column(planner.input(), column, "columns", column);
    }
    boolean known = planner.isKnown("actionOnTable") && planner.isKnown("actionOnData");
    if (known && settings.actionOnTable().discardsRows() && !settings.actionOnData().inserts()) {
      planner.problem(
          "%s would find no rows after %s, which empties the table"
              .formatted(Names.of(settings.actionOnData()), Names.of(settings.actionOnTable())),
          "actionOnTable");
    }
    if (known
        && settings.partition() != null
        && settings.actionOnTable() != TableAction.NONE
        && settings.actionOnTable() != TableAction.TRUNCATE) {
      planner.problem("with a partition, actionOnTable must be none or truncate", "actionOnTable");
    }
    planner.counter(Outcome.INSERTED);
    planner.counter(Outcome.UPDATED);
    planner.counter(Outcome.DELETED);
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    tracer.passes(List.of(Expression.ROW), settings.columns().keySet());
    settings
        .columns()
        .forEach((own, theirs) -> tracer.derives(theirs, Use.IDENTITY, "", List.of(own)));
  }

  @Override
  public Writer<?> open(Settings settings, SinkContext context) throws Exception {
    Write write =
        new Write(
            settings.schemaName(),
            settings.table(),
            settings.partition(),
            settings.actionOnTable(),
            settings.actionOnData(),
            SqlChecks.keys(settings.keys(), context.input()),
            settings.columns(),
            settings.keepOnUpdate(),
            settings.unmatched() == Unmatched.REJECT,
            settings.emptyAsNull(),
            settings.stagingTable(),
            settings.clearStagingTable(),
            settings.writers(),
            settings.bulk(),
            settings.batchSize());
    Database database = Database.of(settings.connection(), context);
    return TableWriter.open(
        write, SubjobTransaction.join(database, settings.ownTransaction(), context), context);
  }

  @Override
  public Writer<?> openPart(
      Settings settings, Serializable plan, RunContext context, Handover driver) throws Exception {
    return StagePart.open(plan, Database.of(settings.connection(), context), context, driver);
  }
}
