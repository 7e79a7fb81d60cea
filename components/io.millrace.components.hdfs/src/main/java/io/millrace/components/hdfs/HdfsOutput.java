package io.millrace.components.hdfs;

import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.SinkContext;
import io.millrace.api.settings.Secret;
import io.millrace.api.settings.Setting;
import io.millrace.api.spread.Shareable;
import io.millrace.support.hadoop.Cluster;
import io.millrace.support.hadoop.files.Compression;
import io.millrace.support.hadoop.files.OnDuplicate;
import java.io.Serializable;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** Writes rows as delimited text to a Hadoop file system. */
@Palette(
    name = "HdfsOutput",
    family = Help.FAMILY,
    help =
        "Writes rows as a delimited text file to HDFS or any other Hadoop file system. The file"
            + " appears, whole, only when the subjob succeeds.",
    aliases = {"tHDFSOutput", "To HDFS", "Hadoop"})
public final class HdfsOutput implements Shareable<HdfsOutput.Settings> {
  public record Settings(
      @Setting(help = Help.CLUSTER) @Nullable Cluster cluster,
      @Setting(help = Help.OUTPUT_DIRECTORY) String outputDirectory,
      @Setting(
              help =
                  "The file's name. Unless set, the job's name, the component's, the run's time and .csv, so each run adds a file.")
          @Nullable String fileName,
      @Setting(help = Help.FILE_PREFIX, advanced = true) @Nullable String filePrefix,
      @Setting(
              help = "What stands between fields: one or more characters, such as \\t or \\001.",
              defaultValue = ",")
          String fieldSeparator,
      @Setting(help = "What ends a record.", defaultValue = "\\r\\n") String lineSeparator,
      @Setting(help = "Whether the first line names the columns.", defaultValue = "false")
          boolean header,
      @Setting(help = Help.COMPRESSION, defaultValue = "none") Compression compression,
      @Setting(help = Help.APPEND_MODE, defaultValue = "false") boolean appendMode,
      @Setting(help = Help.DUPLICATE, defaultValue = "abandon", label = "On a duplicate file")
          OnDuplicate duplicateFileOpType,
      @Setting(help = Help.WRITE_TO_TEMP_FILE, defaultValue = "true", advanced = true)
          boolean writeToTempFile,
      @Setting(help = Help.ENCRYPTION, defaultValue = "none") Encryption encryption,
      @Setting(help = Help.DEK, label = "Key", shownWhen = Help.ENCRYPTED) @Nullable Secret dek,
      @Setting(help = Help.IV, label = "IV", shownWhen = Help.ENCRYPTED) @Nullable Secret iv,
      @Setting(
              help =
                  "The character around a field that needs it. If empty, and there is no escape, a row with a separator or line break in a value is rejected.",
              defaultValue = "\"",
              advanced = true)
          String quote,
      @Setting(
              help =
                  "A character, usually a backslash, to put before quotes, or without them, before separators and line breaks.",
              advanced = true)
          @Nullable String escape,
      @Setting(
              help = "What to write for null instead of nothing, such as Hive's \\N.",
              advanced = true)
          @Nullable String nullText)
      implements Destination, Delimited {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    settings.check(planner);
    settings.checkDialect(planner);
  }

  @Override
  public Writer<?> open(Settings settings, SinkContext context) throws Exception {
    return new RowWriter(settings, context);
  }

  @Override
  public Writer<?> openPart(
      Settings settings, Serializable plan, RunContext context, Handover driver) {
    return RowWriter.part(settings, context.input(), driver);
  }
}
