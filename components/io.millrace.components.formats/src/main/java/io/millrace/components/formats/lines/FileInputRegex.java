package io.millrace.components.formats.lines;

import io.millrace.api.FileFormat;
import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.formats.fields.LineSettings;
import io.millrace.components.formats.fields.TextRows;
import io.millrace.components.formats.rows.Help;
import io.millrace.support.delimited.value.NumberStyle;
import io.millrace.support.storage.Storage;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.apache.poi.ss.formula.functions.Rows;
import org.jspecify.annotations.Nullable;

/** Reads lines by a regular expression. */
@Palette(
    name = "FileInputRegex",
    family = "File",
    help =
        "Reads the lines of text files, such as logs, and takes the groups of a regular expression as columns.",
    aliases = {"tFileInputRegex", "tApacheLogInput"})
public final class FileInputRegex implements Source<FileInputRegex.Settings>, FileFormat {
  public record Settings(
      @Setting(help = Help.INPUT_PATH, editor = Editor.PATH) String path,
      @Setting(help = RegexSplitter.HELP) String regex,
      @Setting(help = "The columns. That of a group which takes no part in the match is null.")
          Schema schema,
      @Setting(
              help = "Pass over a line that does not match, instead of rejecting it.",
              defaultValue = "false")
          boolean skipUnmatched,
      @Setting(help = Help.ENCODING, defaultValue = "UTF-8") Charset encoding,
      @Setting(help = Help.SKIP_LINES, defaultValue = "0", advanced = true, min = 0) int skipLines,
      @Setting(help = Help.FOOTER_LINES, defaultValue = "0", advanced = true, min = 0)
          int footerLines,
      @Setting(help = Help.GUESSED_DECIMAL_SEPARATOR, advanced = true)
          @Nullable String decimalSeparator,
      @Setting(help = Help.LINE_SEPARATOR, advanced = true) @Nullable String lineSeparator,
      @Setting(help = Help.LIMIT, advanced = true, min = 0) @Nullable Long limit,
      @Setting(
              help = Help.MAX_RECORD,
              defaultValue = "" + Help.MAX_RECORD_MEGABYTES,
              advanced = true,
              min = 1,
              max = 512)
          int maxRecordMegabytes)
      implements LineSettings {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Storage.plan(settings.path(), planner);
    RegexSplitter.check(settings.regex(), settings.schema(), planner);
    TextRows.checkSeparators(settings.decimalSeparator(), null, planner);
    planner.output(Output.MAIN, settings.schema());
  }

  @Override
  public Rows open(Settings settings, RunContext context) throws IOException {
    return settings.read(
        () ->
            new RegexSplitter(settings.regex(), settings.schema(), settings.skipUnmatched(), false),
        true,
        NumberStyle.choices(settings.decimalSeparator(), null),
        context);
  }

  @Override
  public boolean recognizes(Path file) {
    return LogLayouts.of(file).isPresent();
  }

  @Override
  public Guess guess(Path file) {
    return LogLayouts.of(file)
        .orElseThrow(
            () ->
                new JobException(
                    file + " is no log file of a known layout; give a regex and a schema"));
  }
}
