package io.millrace.components.jdbc;

import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.Splits;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Setting;
import io.millrace.components.jdbc.connect.ConnectionSettings;
import io.millrace.components.jdbc.connect.Database;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.sql.TableName;
import io.millrace.components.jdbc.table.Catalog;
import io.millrace.components.jdbc.table.ForeignKey;
import io.millrace.components.jdbc.table.WorkTables;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lists the tables of a schema. */
@Palette(
    name = "JdbcTableList",
    family = "Databases",
    help =
        "Lists the tables of a schema, each after those that it refers to. With forEach, it copies a whole schema.",
    aliases = {"tDBTableList", "tJDBCTableList", "copy schema", "import-all-tables"})
public final class JdbcTableList implements Source<JdbcTableList.Settings> {
  private static final Schema SCHEMA = Schema.of(Column.of("table", DataType.STRING).asRequired());

  /** The order of tables that foreign keys connect. */
  public enum Order {
    PARENTS_FIRST,
    CHILDREN_FIRST
  }

  public record Settings(
      @Setting(help = SqlChecks.CONNECTION_HELP) @Nullable ConnectionSettings connection,
      @Setting(help = SqlChecks.SCHEMA_NAME_HELP) @Nullable String schemaName,
      @Setting(help = "Only the tables with one of these names, in which * is any text.")
          List<String> include,
      @Setting(help = "Not the tables with one of these names, in which * is any text.")
          List<String> exclude,
      @Setting(help = "List views too.", defaultValue = "false") boolean views,
      @Setting(
              help = "Parents first suits loading, and children first suits emptying.",
              defaultValue = "parentsFirst")
          Order order) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    ConnectionSettings.plan(settings.connection(), planner);
    planner.output(Output.MAIN, SCHEMA);
  }

  @Override
  public Rows open(Settings settings, RunContext context) {
    Database database = Database.of(settings.connection(), context);
    BatchBuilder names = new BatchBuilder(SCHEMA);
    try (Session session = database.openExisting()) {
      for (TableName table : list(session, settings)) {
        names.addRow(session.dialect().shownName(table.name()));
      }
    } catch (SQLException e) {
      throw database.failure("listing the tables", e);
    }
    if (names.size() == 0 && !context.allowEmpty()) {
      throw new JobException(
          "no table of " + database + " matches; set allowEmpty: true if that is fine");
    }
    Batch batch = names.build();
    Splits splits =
        batch.size() == 0 ? Splits.NONE : Splits.of(List.of(output -> output.emit(batch)));
    return Rows.of(SCHEMA, splits);
  }

  private static List<TableName> list(Session session, Settings settings) throws SQLException {
    Catalog catalog = new Catalog(session);
    Set<TableName> remaining = new LinkedHashSet<>();
    for (TableName table :
        catalog.tables(catalog.schema(settings.schemaName()), settings.views())) {
      if (!WorkTables.isWorkTable(table)
          && (settings.include().isEmpty() || matches(table, settings.include()))
          && !matches(table, settings.exclude())) {
        remaining.add(table);
      }
    }
    session.dialect().partitionTables(session.connection()).forEach(remaining::remove);
    List<TableName> ordered = new ArrayList<>();
    for (TableName table : List.copyOf(remaining)) {
      addAfterParents(table, catalog, remaining, ordered);
    }
    if (settings.order() == Order.CHILDREN_FIRST) {
      Collections.reverse(ordered);
    }
    return ordered;
  }

  private static void addAfterParents(
      TableName table, Catalog catalog, Set<TableName> remaining, List<TableName> ordered)
      throws SQLException {
    if (remaining.remove(table)) {
      for (ForeignKey key : catalog.parents(table)) {
        addAfterParents(key.parent(), catalog, remaining, ordered);
      }
      ordered.add(table);
    }
  }

  private static boolean matches(TableName table, List<String> patterns) {
    return patterns.stream()
        .anyMatch(
            pattern ->
                table.name().matches("(?isu)" + Pattern.quote(pattern).replace("*", "\\E.*\\Q")));
  }
}
