package io.millrace.components.spark;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.SinkContext;
import io.millrace.api.TableAction;
import io.millrace.api.data.Column;
import io.millrace.api.data.Kind;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.api.spread.Shareable;
import io.millrace.support.spark.SparkInstance;
import java.io.Serializable;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a table of Spark's catalog. */
@Palette(
    name = "SparkOutput",
    family = "Spark",
    help =
        "Writes rows to a Spark or Hive table. They wait in a work table until the subjob commits, so a failure before that leaves the target as it was.",
    aliases = {"tHiveOutput", "tHiveLoad", "hive"})
public final class SparkOutput implements Shareable<SparkOutput.Settings> {
  /** How a new table's files are stored. */
  public enum Format {
    PARQUET,
    ORC
  }

  public record Settings(
      @Setting(help = SparkConnection.HELP) @Nullable SparkInstance connection,
      @Setting(help = SparkConnection.MASTER_HELP, advanced = true) @Nullable String master,
      @Setting(help = "The table's database. Unless set, default.") @Nullable String schemaName,
      @Setting(help = "The table to write. Columns are matched by name.", editor = Editor.TABLE)
          String table,
      @Setting(help = "What to do to the table first.", defaultValue = "none")
          TableAction actionOnTable,
      @Setting(help = "The columns that a new table is partitioned by.", editor = Editor.COLUMN)
          List<String> partitionBy,
      @Setting(
              help =
                  "The one partition to write: the value of each partition column that the input lacks. An action that truncates or drops then replaces only this partition.",
              advanced = true)
          Map<String, String> partition,
      @Setting(help = "How a new table is stored.", defaultValue = "parquet", advanced = true)
          Format format,
      @Setting(
              help =
                  "Give a new table Hive's TIMESTAMP, holding UTC, in place of TIMESTAMP_NTZ, which Hive cannot read.",
              defaultValue = "false",
              advanced = true)
          boolean hiveTypes)
      implements SparkInstance.User {
    @Override
    public SparkInstance spark() {
      return requireNonNullElse(connection, SparkInstance.DEFAULT).withMaster(master);
    }

    String label() {
      return "table " + table;
    }
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    settings.spark().plan(planner);
    for (int index = 0; index < settings.partitionBy().size(); index++) {
      planner.column(planner.input(), settings.partitionBy().get(index), "partitionBy", index);
    }
    settings
        .partition()
        .forEach(
            (key, value) -> {
              if (planner.input().names().stream().anyMatch(key::equalsIgnoreCase)) {
                planner.problem(
                    "the input has a column " + key + "; leave it out, or use partitionBy",
                    "partition",
                    key);
              } else if (value.isEmpty() && planner.isKnown("partition", key)) {
                planner.problem("a partition's value cannot be empty", "partition", key);
              }
            });
    for (Column column : planner.input().columns()) {
      if (column.type().kind() == Kind.OBJECT) {
        planner.problem(
            "column " + column.name() + " holds Java objects, which no table can; give it a type");
      }
    }
  }

  @Override
  public Writer<?> open(Settings settings, SinkContext context) throws Exception {
    return TableWriter.open(settings, context);
  }

  @Override
  public Writer<?> openPart(
      Settings settings, Serializable plan, RunContext context, Handover driver) {
    return TableWriter.part((RowFitter) plan, driver);
  }
}
