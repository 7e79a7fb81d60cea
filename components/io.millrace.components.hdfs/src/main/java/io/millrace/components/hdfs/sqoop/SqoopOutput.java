package io.millrace.components.hdfs.sqoop;

import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.hdfs.Help;
import io.millrace.components.hdfs.Places;
import io.millrace.support.hadoop.Cluster;
import io.millrace.support.hadoop.Location;
import io.millrace.support.hadoop.files.Compression;
import io.millrace.support.text.Names;
import java.io.Writer;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes a directory as {@code sqoop import} does. */
@Palette(
    name = "SqoopOutput",
    family = Help.FAMILY,
    help =
        "Writes a directory of part files as sqoop import does: text, Avro or Parquet. The directory"
            + " changes only when the subjob succeeds, and a row that Sqoop's format would corrupt is rejected.",
    aliases = {"tSqoopImport", "sqoop import"})
public final class SqoopOutput implements Sink<SqoopOutput.Settings> {
  static final String BYTES = "NB_BYTE";

  /** What becomes of a directory that exists. */
  public enum IfExists {
    FAIL,
    REPLACE,
    APPEND
  }

  public record Settings(
      @Setting(help = Help.CLUSTER) @Nullable Cluster cluster,
      @Setting(help = "Where to write: any Hadoop URI, or a path on the cluster's file system.")
          String directory,
      @Setting(
              help =
                  "Where the directory exists. fail: stop the job. replace: swap all that it holds for the new files. append: add files with unused numbers.",
              defaultValue = "fail")
          IfExists ifExists,
      @Setting(
              help =
                  "The files' format. As in Sqoop's, Avro and Parquet hold dates and times as milliseconds since 1970 in the job's time zone.",
              defaultValue = "text")
          Layout format,
      @Setting(
              help =
                  "The codec. Text takes any; Avro takes deflate and snappy; Parquet takes gzip and snappy.",
              defaultValue = "none")
          Compression compression,
      @Setting(help = Delimiters.FIELDS, defaultValue = ",", shownWhen = Delimiters.TEXT_ONLY)
          String fieldsTerminatedBy,
      @Setting(help = Delimiters.LINES, defaultValue = "\\n", shownWhen = Delimiters.TEXT_ONLY)
          String linesTerminatedBy,
      @Setting(help = "A character around each field.", shownWhen = Delimiters.TEXT_ONLY)
          @Nullable String enclosedBy,
      @Setting(
              help = "Enclose only the fields that hold a delimiter.",
              defaultValue = "false",
              shownWhen = "enclosedBy")
          boolean encloseOptionally,
      @Setting(help = Delimiters.ESCAPE, shownWhen = Delimiters.TEXT_ONLY)
          @Nullable String escapedBy,
      @Setting(
              help = Delimiters.NULL_STRING,
              defaultValue = "null",
              shownWhen = Delimiters.TEXT_ONLY)
          String nullString,
      @Setting(
              help = Delimiters.NULL_NON_STRING,
              defaultValue = "null",
              shownWhen = Delimiters.TEXT_ONLY)
          String nullNonString,
      @Setting(
              help =
                  "What takes the place of each \\n, \\r and \\001 in a text value; it may be empty.",
              advanced = true,
              shownWhen = Delimiters.TEXT_ONLY)
          @Nullable String hiveDelimsReplacement,
      @Setting(
              help =
                  "How many files a new directory of text gets at least. Rows fill them in order, 128 MB each, so the last may be empty. With 1, there is never a second.",
              defaultValue = "1",
              min = 1,
              max = 3000,
              advanced = true,
              shownWhen = Delimiters.TEXT_ONLY)
          int parts,
      @Setting(
              help = "What stands before a file's number.",
              defaultValue = "part-m-",
              advanced = true)
          String partPrefix,
      @Setting(
              help = "Store decimals as such, where Sqoop stores their text.",
              defaultValue = "false",
              advanced = true,
              shownWhen = "format=avro|parquet")
          boolean logicalDecimals,
      @Setting(help = Delimiters.AS_TEXT, editor = Editor.COLUMN, advanced = true)
          List<String> asText)
      implements Delimiters {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Cluster.plan(settings.cluster(), planner);
    Places.check("directory", settings.directory(), planner);
    settings.checkDelimiters(planner);
    settings.format().plan(planner);
    planner.counter(BYTES);
    for (int index = 0; index < settings.asText().size(); index++) {
      planner.column(planner.input(), settings.asText().get(index), "asText", index);
    }
    if (planner.isKnown("partPrefix") && !settings.partPrefix().matches("[^/._][^/]*")) {
      planner.problem("this cannot hold /, or start with _ or a dot", "partPrefix");
    }
    Compression own = settings.format() == Layout.AVRO ? Compression.DEFLATE : Compression.GZIP;
    if (settings.format() != Layout.TEXT
        && planner.isKnown("compression")
        && !Set.of(Compression.NONE, Compression.SNAPPY, own).contains(settings.compression())) {
      planner.problem(
          Names.of(settings.format()) + " takes the codecs snappy and " + Names.of(own),
          "compression");
    }
  }

  @Override
  public Writer<?> open(Settings settings, SinkContext context) throws Exception {
    Location directory = Places.onCluster(settings.directory(), settings.cluster(), context);
    PartDirectory parts =
        context.transaction(
            directory.path(),
            PartDirectory.class,
            () -> new PartDirectory(directory, settings, context));
    parts.claim(context.componentId(), false);
    parts.applyRule();
    context.afterCommit(() -> context.count(BYTES, parts.bytes()));
    return settings.format() == Layout.TEXT
        ? new TextParts(settings, context, parts)
        : TypedPart.open(settings, context, parts);
  }
}
