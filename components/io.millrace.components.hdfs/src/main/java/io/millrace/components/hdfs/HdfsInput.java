package io.millrace.components.hdfs;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Splits;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Secret;
import io.millrace.api.settings.Setting;
import io.millrace.api.spread.Divisible;
import io.millrace.support.delimited.read.DelimitedReader;
import io.millrace.support.delimited.read.ReadOptions;
import io.millrace.support.delimited.read.ReadOptions.Header;
import io.millrace.support.delimited.value.NumberStyle;
import io.millrace.support.hadoop.Cluster;
import io.millrace.support.hadoop.files.Compression;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Reads delimited text from a Hadoop file system. */
@Palette(
    name = "HdfsInput",
    family = Help.FAMILY,
    help =
        "Reads delimited text files from HDFS or any other Hadoop file system, in parallel. It"
            + " undoes the compression that a file's ending names.",
    aliases = {"tHDFSInput", "From HDFS", "Hadoop"})
public final class HdfsInput implements Divisible<HdfsInput.Settings> {
  public record Settings(
      @Setting(help = Help.CLUSTER) @Nullable Cluster cluster,
      @Setting(help = Help.INPUT_PATH) String path,
      @Setting(
              help =
                  "The columns to read. Without it, they are the files', which are read once more to find their types.")
          @Nullable Schema schema,
      @Setting(
              help =
                  "Whether a line of names stands above each file's rows. Columns are then found by name.",
              defaultValue = "false")
          boolean header,
      @Setting(
              help =
                  "What stands between fields: one or more characters, such as \\t or \\001. Unless set, whichever of comma, semicolon, tab and | fits the file.")
          @Nullable String fieldSeparator,
      @Setting(
              help = "What ends a record. Unless set to something else, LF, CR LF and CR all do.",
              advanced = true)
          @Nullable String lineSeparator,
      @Setting(
              help =
                  "The character around a field that holds a separator or line break; empty if fields are never quoted.",
              defaultValue = "\"",
              advanced = true)
          String quote,
      @Setting(
              help =
                  "A character, usually a backslash, that makes the quote, separator or line break after it plain text.",
              advanced = true)
          @Nullable String escape,
      @Setting(help = "An unquoted text that stands for null, such as Hive's \\N.", advanced = true)
          @Nullable String nullText,
      @Setting(
              help = "The encoding of a file that has no byte-order mark.",
              defaultValue = "UTF-8",
              advanced = true)
          Charset encoding,
      @Setting(
              help = "A point or a comma. Unless set, each column's values decide.",
              advanced = true)
          @Nullable String decimalSeparator,
      @Setting(
              help = "The codec. Unless set, the one that each file's ending names.",
              advanced = true)
          @Nullable Compression compression,
      @Setting(help = Help.DECRYPTION, defaultValue = "none") Encryption encryption,
      @Setting(help = Help.DEK, label = "Key", shownWhen = Help.ENCRYPTED) @Nullable Secret dek,
      @Setting(help = Help.IV, label = "IV", shownWhen = Help.ENCRYPTED) @Nullable Secret iv,
      @Setting(
              help =
                  "A longer record stops the job, since it is most likely a quote that is never closed.",
              defaultValue = "" + ReadOptions.DEFAULT_MAX_RECORD_MEGABYTES,
              advanced = true,
              min = 1,
              max = 512)
          int maxRecordMegabytes)
      implements Keyed, Delimited {

    ReadOptions options() {
      return new ReadOptions(
          dialect(),
          fieldSeparator == null,
          encoding,
          header ? Header.NAMES : Header.NONE,
          0,
          0,
          ReadOptions.NO_LIMIT,
          false,
          ReadOptions.EmptyAs.AUTO,
          false,
          NumberStyle.choices(decimalSeparator, null),
          maxRecordMegabytes << 20);
    }
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Cluster.plan(settings.cluster(), planner);
    Places.check("path", settings.path(), planner);
    settings.checkKeys(planner);
    settings.checkDialect(planner);
    if (planner.isKnown("decimalSeparator")) {
      try {
        NumberStyle.choices(settings.decimalSeparator(), null);
      } catch (IllegalArgumentException e) {
        planner.problem(requireNonNull(e.getMessage()), "decimalSeparator");
      }
    }
    if (settings.schema() != null) {
      planner.output(Output.MAIN, settings.schema());
    }
  }

  @Override
  public Rows open(Settings settings, RunContext context) throws Exception {
    return DelimitedReader.open(
        StoredText.list(settings, context), settings.schema(), settings.options(), context::note);
  }

  @Override
  public Splits openPart(Settings settings, Schema schema, Object part, RunContext context)
      throws Exception {
    return DelimitedReader.ofPart(
        part, StoredText.list(settings, context), schema, settings.options(), context::note);
  }
}
