package io.millrace.components.hbase;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Setting;
import io.millrace.components.hbase.layout.CellFormat;
import io.millrace.components.hbase.layout.CellSetting;
import io.millrace.components.hbase.layout.Layout;
import io.millrace.components.hbase.layout.LayoutSettings;
import io.millrace.components.hbase.read.RegionScans;
import io.millrace.support.hadoop.Cluster;
import io.millrace.support.hbase.Endpoint;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the rows of an HBase table. */
@Palette(
    name = "HBaseInput",
    family = "NoSQL",
    help =
        "Reads the rows of an HBase table, in the order of their keys. Regions are scanned in parallel, and a missing cell is null.",
    aliases = {"tHBaseInput"})
public final class HBaseInput implements Source<HBaseInput.Settings> {
  public record Settings(
      @Setting(help = Endpoint.CLUSTER_HELP) @Nullable Cluster cluster,
      @Setting(help = Endpoint.ZOOKEEPER_HELP, label = "ZooKeeper") @Nullable String zookeeper,
      @Setting(help = TABLE_HELP) String table,
      @Setting(help = "The columns to read. A column's source, or else its name, is its qualifier.")
          Schema schema,
      @Setting(help = ROW_KEY_HELP) List<String> rowKey,
      @Setting(help = FAMILY_HELP, defaultValue = "cf") String family,
      @Setting(help = MAPPING_HELP) Map<String, CellSetting> mapping,
      @Setting(help = CELLS_HELP, defaultValue = "text") CellFormat cells,
      @Setting(help = "Read only row keys that begin so, with \\xNN for any byte.")
          @Nullable String rowPrefix,
      @Setting(help = "The least row key to read.", advanced = true) @Nullable String startRow,
      @Setting(help = "The row key before which reading stops.", advanced = true)
          @Nullable String stopRow,
      @Setting(help = KEY_FORMAT_HELP, advanced = true) @Nullable CellFormat keyFormat,
      @Setting(help = SEPARATOR_HELP, defaultValue = "_", advanced = true) String keySeparator,
      @Setting(
              help =
                  "Whether a backslash stands before each separator and backslash inside a part of a text row key. Set it to false for a table that Sqoop wrote.",
              defaultValue = "true",
              advanced = true)
          boolean escapeKey,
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
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    settings.endpoint().plan(planner);
    Layout.forReading(settings.schema(), settings, ZoneOffset.UTC).check(planner);
    planner.output(Output.MAIN, settings.schema());
  }

  @Override
  public Rows open(Settings settings, RunContext context) throws Exception {
    return RegionScans.open(settings, context);
  }
}
