package io.millrace.components.file.delimited;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.FileFormat;
import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Splits;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.api.spread.Divisible;
import io.millrace.support.delimited.Dialect;
import io.millrace.support.delimited.read.DelimitedReader;
import io.millrace.support.delimited.read.ReadOptions;
import io.millrace.support.delimited.read.ReadOptions.EmptyAs;
import io.millrace.support.delimited.read.ReadOptions.Header;
import io.millrace.support.delimited.value.NumberStyle;
import io.millrace.support.storage.Storage;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads CSV and other delimited files. */
@Palette(
    name = "FileInputDelimited",
    family = "File",
    help =
        "Reads CSV and other delimited text files. It finds the header and the separator, and"
            + " undoes gzip.",
    aliases = {"tFileInputDelimited", "CSV", "TSV"})
public final class FileInputDelimited
    implements Divisible<FileInputDelimited.Settings>, FileFormat {
  /** How a header's fields become the schema's columns. */
  public enum BindBy {
    NAME,
    POSITION
  }

  public record Settings(
      @Setting(
              help =
                  "The file, or a glob such as in/**/*.csv, whose files are read in the order of their names.",
              editor = Editor.PATH)
          String path,
      @Setting(
              help =
                  "The columns to read. Without it, they are the file's, which is read once more to find their types.")
          @Nullable Schema schema,
      @Setting(help = "Whether a line of names stands above the rows.", defaultValue = "true")
          boolean header,
      @Setting(
              help =
                  "What stands between fields: one or more characters, with \\t for a tab. Unless set, whichever of comma, semicolon, tab and | fits the file.")
          @Nullable String separator,
      @Setting(help = "The encoding of a file that has no byte-order mark.", defaultValue = "UTF-8")
          Charset encoding,
      @Setting(help = "A point or a comma. Unless set, each column's values decide.")
          @Nullable String decimalSeparator,
      @Setting(
              help =
                  "What groups a number's digits; empty for nothing. Unless set, the other of point and comma, a space or an apostrophe.",
              advanced = true)
          @Nullable String thousandsSeparator,
      @Setting(
              help =
                  "Whether columns are found by the header's names, or stand in the schema's order whatever the header says.",
              defaultValue = "name",
              advanced = true,
              shownWhen = "header")
          BindBy bindBy,
      @Setting(
              help =
                  "The character around a field that holds a separator or line break; empty if fields are never quoted.",
              defaultValue = "\"",
              advanced = true)
          String quote,
      @Setting(
              help =
                  "A character, usually a backslash, that makes the quote, separator or line break after it plain text. A doubled quote works with or without it.",
              advanced = true)
          @Nullable String escape,
      @Setting(
              help = "What ends a record. Unless set to something else, LF, CR LF and CR all do.",
              advanced = true)
          @Nullable String lineSeparator,
      @Setting(
              help = "An unquoted text that stands for null, such as NULL or \\N.",
              advanced = true)
          @Nullable String nullText,
      @Setting(
              help =
                  "What an empty field is in a string column. auto: null, unless it is quoted, or nullText is set and quote is empty. nulls: always null. strings: always the empty string.",
              defaultValue = "auto",
              advanced = true)
          EmptyAs emptyAs,
      @Setting(
              help = "Drop spaces and tabs around each field, outside its quotes.",
              defaultValue = "false",
              advanced = true)
          boolean trim,
      @Setting(
              help =
                  "Read a record's missing fields as nulls and drop its extra ones, instead of rejecting it.",
              defaultValue = "false",
              advanced = true)
          boolean raggedRows,
      @Setting(
              help =
                  "Lines to pass over at the start of each file, before the header if there is one.",
              defaultValue = "0",
              advanced = true,
              min = 0)
          int skipLines,
      @Setting(
              help =
                  "Lines to pass over at the end of each file, such as totals. Empty lines do not count.",
              defaultValue = "0",
              advanced = true,
              min = 0)
          int footerLines,
      @Setting(
              help = "The most records to read from all files together, rejected ones included.",
              advanced = true,
              min = 0)
          @Nullable Long limit,
      @Setting(
              help =
                  "A longer record stops the job, since it is most likely a quote that is never closed.",
              defaultValue = "" + ReadOptions.DEFAULT_MAX_RECORD_MEGABYTES,
              advanced = true,
              min = 1,
              max = 512)
          int maxRecordMegabytes) {

    Dialect dialect() {
      return new Dialect(
          separator == null ? "," : Dialect.unescape(separator),
          quote,
          requireNonNullElse(escape, ""),
          lineSeparator == null ? "\n" : Dialect.unescape(lineSeparator),
          requireNonNullElse(nullText, ""));
    }

    ReadOptions options() {
      Header named = bindBy == BindBy.NAME ? Header.NAMES : Header.IGNORED;
      return new ReadOptions(
          dialect(),
          separator == null,
          encoding,
          header ? named : Header.NONE,
          skipLines,
          footerLines,
          requireNonNullElse(limit, ReadOptions.NO_LIMIT),
          trim,
          emptyAs,
          raggedRows,
          NumberStyle.choices(decimalSeparator, thousandsSeparator),
          maxRecordMegabytes << 20);
    }
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Storage.plan(settings.path(), planner);
    if (SettingChecks.areKnown(planner, "decimalSeparator", "thousandsSeparator")) {
      try {
        settings.options();
      } catch (IllegalArgumentException e) {
        SettingChecks.report(e, planner);
      }
    }
    if (settings.schema() != null) {
      planner.output(Output.MAIN, settings.schema());
    }
  }

  @Override
  public Rows open(Settings settings, RunContext context) throws IOException {
    return DelimitedReader.open(
        Storage.list(settings.path(), context),
        settings.schema(),
        settings.options(),
        context::note);
  }

  @Override
  public Splits openPart(Settings settings, Schema schema, Object part, RunContext context)
      throws Exception {
    return DelimitedReader.ofPart(
        part, Storage.list(settings.path(), context), schema, settings.options(), context::note);
  }

  @Override
  public boolean recognizes(Path file) {
    return file.toString()
        .toLowerCase(Locale.ROOT)
        .matches(".*\\.(csv|tsv|tab|psv|txt|dat)(\\.gz)?");
  }

  @Override
  public Guess guess(Path file) throws IOException {
    return FileGuess.of(Storage.file(file));
  }
}
