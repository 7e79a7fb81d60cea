package io.millrace.components.hbase;

import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.TableAction;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.hbase.layout.CellFormat;
import io.millrace.components.hbase.layout.CellSetting;
import io.millrace.components.hbase.layout.Layout;
import io.millrace.components.hbase.layout.LayoutSettings;
import io.millrace.components.hbase.write.TableWriter;
import io.millrace.support.hadoop.Cluster;
import io.millrace.support.hbase.Endpoint;
import io.millrace.support.text.Names;
import java.io.Writer;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes rows to an HBase table. */
@Palette(
    name = "HBaseOutput",
    family = "NoSQL",
    help =
        "Writes rows to an HBase table, by puts or as a bulk load. HBase has no transactions: no table is emptied before the whole input has been read, and a failure says what was written.",
    aliases = {"tHBaseOutput"})
public final class HBaseOutput implements Sink<HBaseOutput.Settings> {
  /** The counter of rows that insertIfNotExists passed over. */
  public static final String SKIPPED = "NB_LINE_SKIPPED";

  /** What a row does to the table's row of the same key. */
  public enum DataAction {
    UPSERT,
    INSERT,
    INSERT_IF_NOT_EXISTS,
    UPDATE,
    DELETE;

    /** Whether a row that is there already stays as it is. */
    public boolean keepsExisting() {
      return this == INSERT || this == INSERT_IF_NOT_EXISTS;
    }
  }

  /** How a new family's files are compressed. The names are HBase's. */
  public enum Compression {
    NONE,
    GZ,
    LZ4,
    SNAPPY
  }

  public record Settings(
      @Setting(help = Endpoint.CLUSTER_HELP) @Nullable Cluster cluster,
      @Setting(help = Endpoint.ZOOKEEPER_HELP, label = "ZooKeeper") @Nullable String zookeeper,
      @Setting(help = TABLE_HELP) String table,
      @Setting(
              help =
                  "What is done to the table first. createIfNotExists also adds missing families.",
              defaultValue = "none")
          TableAction actionOnTable,
      @Setting(
              help =
                  "What each row does, by its row key. A null deletes its cell. insert and update look the key up first, and reject a row that is, or is not, there.",
              defaultValue = "upsert")
          DataAction actionOnData,
      @Setting(help = ROW_KEY_HELP, editor = Editor.COLUMN) List<String> rowKey,
      @Setting(help = FAMILY_HELP, defaultValue = "cf") String family,
      @Setting(help = MAPPING_HELP) Map<String, CellSetting> mapping,
      @Setting(help = CELLS_HELP, defaultValue = "text") CellFormat cells,
      @Setting(
              help = "Sort the rows, write them as HFiles, and hand those to HBase at the end.",
              defaultValue = "false")
          boolean bulkLoad,
      @Setting(
              help =
                  "Where a bulk load writes its files. Unless set, .millrace-hbase in the user's home folder on the cluster.",
              shownWhen = "bulkLoad",
              advanced = true)
          @Nullable String stagingDirectory,
      @Setting(
              help = "How many regions a new table gets, each with an equal share of the input.",
              min = 1,
              max = 10_000,
              advanced = true)
          @Nullable Integer regions,
      @Setting(
              help = "The row keys at which a new table's regions start, with \\xNN for any byte.",
              advanced = true)
          List<String> splitKeys,
      @Setting(
              help = "How many versions of a cell a new family keeps.",
              defaultValue = "1",
              min = 1,
              advanced = true)
          int versions,
      @Setting(help = "How a new family is compressed.", defaultValue = "none", advanced = true)
          Compression compression,
      @Setting(help = KEY_FORMAT_HELP, advanced = true) @Nullable CellFormat keyFormat,
      @Setting(help = SEPARATOR_HELP, defaultValue = "_", advanced = true) String keySeparator,
      @Setting(help = ESCAPE_HELP, defaultValue = "true", advanced = true) boolean escapeKey,
      @Setting(
              help = "Store the row key's columns as cells too.",
              defaultValue = "false",
              advanced = true)
          boolean keyAsCells,
      @Setting(
              help = "How many groups of puts may be on their way at once.",
              defaultValue = "4",
              min = 1,
              max = 64,
              advanced = true)
          int writers,
      @Setting(
              help = Endpoint.CONNECT_HELP,
              defaultValue = Endpoint.CONNECT_SECONDS,
              min = 1,
              advanced = true)
          int connectSeconds)
      implements LayoutSettings {
    public Endpoint endpoint() {
      return new Endpoint(cluster, zookeeper, connectSeconds);
    }

    public Layout layout(Schema input, ZoneId zone) {
      return Layout.forWriting(input, this, zone, keyAsCells);
    }
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    settings.endpoint().plan(planner);
    planner.counter(SKIPPED);
    Layout layout = settings.layout(planner.input(), ZoneOffset.UTC);
    layout.check(planner);
    layout.checkDistinctCells(planner);
    if (layout.key().isEmpty() && settings.rowKey().isEmpty()) {
      planner.problem("HBase needs a row key; set rowKey, or mark columns as key in the schema");
    }
    if (settings.regions() != null && !settings.splitKeys().isEmpty()) {
      planner.problem("set either regions or splitKeys", "regions");
    }
    if (planner.isKnown("splitKeys") && settings.splitKeys().contains("")) {
      planner.problem("a split key cannot be empty", "splitKeys");
    }
    if (planner.isKnown("actionOnData")) {
      planAction(settings, planner);
    }
  }

  private static void planAction(Settings settings, Planner planner) {
    DataAction action = settings.actionOnData();
    if ((action == DataAction.UPDATE || action == DataAction.DELETE)
        && planner.isKnown("actionOnTable")
        && settings.actionOnTable().discardsRows()) {
      planner.problem(
          Names.of(settings.actionOnTable())
              + " leaves no rows to "
              + Names.of(action)
              + "; set actionOnTable to none",
          "actionOnTable");
    }
    if (action == DataAction.DELETE && planner.isKnown("bulkLoad") && settings.bulkLoad()) {
      planner.problem("a bulk load cannot delete rows; remove bulkLoad", "bulkLoad");
    }
  }

  @Override
  public Writer<?> open(Settings settings, SinkContext context) throws Exception {
    return TableWriter.open(settings, context);
  }
}
