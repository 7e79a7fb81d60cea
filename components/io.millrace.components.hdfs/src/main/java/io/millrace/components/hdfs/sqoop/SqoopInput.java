package io.millrace.components.hdfs.sqoop;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Setting;
import io.millrace.components.hdfs.Help;
import io.millrace.components.hdfs.Places;
import io.millrace.support.hadoop.Cluster;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads files as {@code sqoop export} does. */
@Palette(
    name = "SqoopInput",
    family = Help.FAMILY,
    help =
        "Reads a directory as sqoop export does: text by the fields' positions, Avro and Parquet by"
            + " their names.",
    aliases = {"tSqoopExport", "sqoop export"})
public final class SqoopInput implements Source<SqoopInput.Settings> {
  public record Settings(
      @Setting(help = Help.CLUSTER) @Nullable Cluster cluster,
      @Setting(help = Help.INPUT_PATH) String path,
      @Setting(help = "The columns to read.") Schema schema,
      @Setting(help = "The files' format. Unless set, the first file's first bytes tell.")
          @Nullable Layout format,
      @Setting(help = Delimiters.FIELDS, defaultValue = ",") String fieldsTerminatedBy,
      @Setting(help = Delimiters.LINES, defaultValue = "\\n") String linesTerminatedBy,
      @Setting(help = "A character that may stand around a field.") @Nullable String enclosedBy,
      @Setting(help = Delimiters.ESCAPE) @Nullable String escapedBy,
      @Setting(help = Delimiters.NULL_STRING, defaultValue = "null") String nullString,
      @Setting(
              help = Delimiters.NULL_NON_STRING + " An empty field is null there too.",
              defaultValue = "null")
          String nullNonString,
      @Setting(help = Delimiters.AS_TEXT, advanced = true) List<String> asText)
      implements Delimiters {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Cluster.plan(settings.cluster(), planner);
    Places.check("path", settings.path(), planner);
    settings.checkDelimiters(planner);
    for (Layout layout : Layout.values()) {
      if (settings.format() == null || settings.format() == layout) {
        layout.plan(planner);
      }
    }
    planner.counter(SqoopOutput.BYTES);
    planner.output(Output.MAIN, settings.schema());
  }

  @Override
  public Rows open(Settings settings, RunContext context) {
    return new PartReader(settings, context);
  }
}
