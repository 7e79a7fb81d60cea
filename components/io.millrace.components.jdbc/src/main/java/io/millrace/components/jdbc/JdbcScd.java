package io.millrace.components.jdbc;

import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.TableAction;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.lineage.Use;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.jdbc.connect.ConnectionSettings;
import io.millrace.components.jdbc.connect.Database;
import io.millrace.components.jdbc.sql.Spelling;
import io.millrace.components.jdbc.transaction.SubjobTransaction;
import io.millrace.components.jdbc.write.Dimension;
import io.millrace.components.jdbc.write.DimensionWriter;
import io.millrace.components.jdbc.write.Outcome;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps a slowly changing dimension. */
@Palette(
    name = "JdbcScd",
    family = "Databases",
    help =
        "Keeps a slowly changing dimension up to date. A change of a type 1 column overwrites it; a change of a type 2 column closes the current version and adds a new one.",
    aliases = {"tDBSCD", "slowly changing dimension", "history"})
public final class JdbcScd implements Sink<JdbcScd.Settings> {
  public record Settings(
      @Setting(help = SqlChecks.CONNECTION_HELP) @Nullable ConnectionSettings connection,
      @Setting(help = SqlChecks.SCHEMA_NAME_HELP) @Nullable String schemaName,
      @Setting(help = "The dimension's table.", editor = Editor.TABLE) String table,
      @Setting(
              help = "What to do to the table first. It is undone if the subjob fails.",
              defaultValue = "none")
          TableAction actionOnTable,
      @Setting(
              help = "The business key. Unless set, the schema's key columns.",
              editor = Editor.COLUMN)
          List<String> keys,
      @Setting(
              help = "Columns whose new value overwrites the old in every version.",
              editor = Editor.COLUMN)
          List<String> type1,
      @Setting(
              help =
                  "Columns whose change starts a new version. Unless set, all others. A column in neither list is written only with a new version.",
              editor = Editor.COLUMN)
          List<String> type2,
      @Setting(
              help =
                  "The input column that tells when a row became true. Unless set, that is the run's start.",
              editor = Editor.COLUMN)
          @Nullable String effective,
      @Setting(help = "The table's column for a version's start.", defaultValue = "valid_from")
          String startColumn,
      @Setting(
              help = "The table's column for a version's end, which is the next one's start.",
              defaultValue = "valid_to")
          String endColumn,
      @Setting(help = "The end of a current version, such as 9999-12-31. Unless set, null.")
          @Nullable String endOfTime,
      @Setting(help = "The table's column that is true in the current version only.")
          @Nullable String activeColumn,
      @Setting(help = "The table's column that counts a key's versions from 1.")
          @Nullable String versionColumn,
      @Setting(help = "The table's column that numbers all versions, from its highest value on.")
          @Nullable String surrogateKey,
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
    SqlChecks.columns("type1", settings.type1(), planner);
    SqlChecks.columns("type2", settings.type2(), planner);
    Schema input = planner.input();
    List<String> keys = SqlChecks.keys(settings.keys(), input);
    if (keys.isEmpty()) {
      planner.problem(
          "a dimension needs a business key; mark columns as key in the schema, or list them in keys");
    }
    for (String name : input.names()) {
      long roles =
          Stream.of(keys, settings.type1(), settings.type2())
              .filter(names -> names.contains(name))
              .count();
      if (roles + (name.equals(settings.effective()) ? 1 : 0) > 1) {
        planner.problem(name + " can be only one of a key, type1, type2 and effective");
      }
      if (!name.equals(settings.effective())
          && Spelling.loosely(name, dimension(settings, input).ownColumns()) >= 0) {
        planner.problem(
            "the input has a column " + name + ", which JdbcScd writes itself; drop or rename it");
      }
    }
    if (settings.effective() != null) {
      int index = planner.column(input, settings.effective(), "effective");
      Kind kind = index < 0 ? Kind.DATE : input.column(index).type().kind();
      if (!kind.isTemporal() || kind == Kind.TIME) {
        planner.problem("effective must be a date, timestamp or instant column", "effective");
      }
    }
    planner.counter(Outcome.INSERTED);
    planner.counter(Outcome.UPDATED);
  }

  private static Dimension dimension(Settings settings, Schema input) {
    List<String> keys = SqlChecks.keys(settings.keys(), input);
    List<String> type2 =
        new ArrayList<>(settings.type2().isEmpty() ? input.names() : settings.type2());
    type2.removeAll(keys);
    type2.removeAll(settings.type1());
    type2.remove(settings.effective());
    return new Dimension(
        settings.schemaName(),
        settings.table(),
        settings.actionOnTable(),
        keys,
        settings.type1(),
        type2,
        settings.effective(),
        settings.startColumn(),
        settings.endColumn(),
        settings.endOfTime(),
        settings.activeColumn(),
        settings.versionColumn(),
        settings.surrogateKey());
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    Dimension dimension = dimension(settings, tracer.input());
    List<String> effective =
        settings.effective() == null ? List.of() : List.of(settings.effective());
    tracer.passes(List.of(Expression.ROW), effective);
    for (String own : dimension.ownColumns()) {
      boolean dated = own.equals(settings.startColumn()) || own.equals(settings.endColumn());
      tracer.derives(
          own, Use.TRANSFORMATION, "kept for each version", dated ? effective : List.of());
    }
  }

  @Override
  public Writer<?> open(Settings settings, SinkContext context) throws Exception {
    Database database = Database.of(settings.connection(), context);
    return DimensionWriter.open(
        dimension(settings, context.input()),
        SubjobTransaction.join(database, settings.ownTransaction(), context),
        context);
  }
}
