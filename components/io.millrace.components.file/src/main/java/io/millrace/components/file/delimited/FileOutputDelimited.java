package io.millrace.components.file.delimited;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.SinkContext;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.api.spread.Shareable;
import io.millrace.support.delimited.Dialect;
import io.millrace.support.delimited.value.NumberStyle;
import io.millrace.support.delimited.value.Patterns;
import io.millrace.support.delimited.write.DelimitedEncoder;
import io.millrace.support.storage.FileLayout;
import io.millrace.support.storage.GzipChoice;
import io.millrace.support.storage.Storage;
import java.io.Serializable;
import java.io.Writer;
import java.nio.charset.Charset;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes CSV and other delimited files. */
@Palette(
    name = "FileOutputDelimited",
    family = "File",
    help =
        "Writes a CSV or other delimited text file. The file changes only when the subjob succeeds,"
            + " and then all at once.",
    aliases = {"tFileOutputDelimited", "CSV", "TSV"})
public final class FileOutputDelimited implements Shareable<FileOutputDelimited.Settings> {

  public record Settings(
      @Setting(help = "The file. Missing folders are created.", editor = Editor.PATH) String path,
      @Setting(help = "Whether the first line names the columns.", defaultValue = "true")
          boolean header,
      @Setting(
              help = "What stands between fields: one or more characters, with \\t for a tab.",
              defaultValue = ",")
          String separator,
      @Setting(
              help = "The encoding. A row with a character that it lacks is rejected.",
              defaultValue = "UTF-8")
          Charset encoding,
      @Setting(
              help = "Add the rows after those that the file has, with no second header.",
              defaultValue = "false")
          boolean append,
      @Setting(
              help =
                  "The character around a field that needs it. If empty, and there is no escape, a row with a separator or line break in a value is rejected.",
              defaultValue = "\"",
              advanced = true)
          String quote,
      @Setting(
              help = "Quote every value but null, needed or not.",
              defaultValue = "false",
              advanced = true)
          boolean quoteAll,
      @Setting(
              help =
                  "A character, usually a backslash, to put before a quote instead of doubling it; without quotes, before separators and line breaks.",
              advanced = true)
          @Nullable String escape,
      @Setting(help = "What ends a record, such as \\r\\n.", defaultValue = "\\n", advanced = true)
          String lineSeparator,
      @Setting(
              help = "What to write for null instead of nothing, such as NULL or \\N.",
              advanced = true)
          @Nullable String nullText,
      @Setting(help = "A point or a comma.", defaultValue = ".", advanced = true)
          String decimalSeparator,
      @Setting(help = Patterns.HELP, advanced = true) Map<String, String> patterns,
      @Setting(
              help = "Start the file with a byte-order mark, by which Excel recognises UTF-8.",
              defaultValue = "false",
              advanced = true)
          boolean byteOrderMark,
      @Setting(help = GzipChoice.HELP, defaultValue = "auto", advanced = true)
          GzipChoice compression,
      @Setting(
              help =
                  "Leave the path as it is when there are no rows, instead of writing a file without any.",
              defaultValue = "false",
              advanced = true)
          boolean skipIfEmpty,
      @Setting(help = FileLayout.ROWS_PER_FILE, min = 1, advanced = true)
          @Nullable Integer rowsPerFile,
      @Setting(help = FileLayout.ZIP, defaultValue = "false", advanced = true) boolean zip,
      @Setting(help = FileLayout.REPLACE, defaultValue = "true", advanced = true) boolean replace) {

    Dialect dialect() {
      return new Dialect(
          Dialect.unescape(separator),
          quote,
          requireNonNullElse(escape, ""),
          Dialect.unescape(lineSeparator),
          requireNonNullElse(nullText, ""));
    }

    DelimitedEncoder.Style style() {
      char point = NumberStyle.choices(decimalSeparator, "").get(0).decimalSeparator();
      return new DelimitedEncoder.Style(quoteAll, point, patterns);
    }

    FileLayout layout() {
      return new FileLayout(rowsPerFile, zip, replace);
    }

    boolean gzip() {
      return compression.compresses(path);
    }
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Storage.plan(settings.path(), planner);
    settings.layout().plan(settings.path(), settings.append(), planner);
    if (SettingChecks.areKnown(planner, "decimalSeparator")) {
      try {
        settings.dialect();
        settings.style();
      } catch (IllegalArgumentException e) {
        SettingChecks.report(e, planner);
      }
      if (settings.quoteAll() && settings.quote().isEmpty()) {
        planner.problem("quoteAll needs a quote", "quoteAll");
      }
    }
    if (planner.isKnown("encoding")) {
      Charset encoding = settings.encoding();
      if (!encoding.canEncode()) {
        planner.problem(encoding + " can be read but not written", "encoding");
      } else if (settings.byteOrderMark() && !encoding.newEncoder().canEncode('\uFEFF')) {
        planner.problem(encoding + " has no byte-order mark", "byteOrderMark");
      }
    }
    Patterns.check(settings.patterns(), planner);
  }

  @Override
  public Writer<?> open(Settings settings, SinkContext context) throws Exception {
    return settings
        .layout()
        .open(
            settings.path(),
            settings.append(),
            context,
            target -> new DelimitedFileWriter(settings, context.input(), target));
  }

  @Override
  public Writer<?> openPart(
      Settings settings, Serializable plan, RunContext context, Handover driver) {
    return DelimitedFileWriter.part(settings, context.input(), driver);
  }
}
