package io.millrace.components.formats.lines;

import io.millrace.api.FileFormat;
import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.formats.fields.LineSettings;
import io.millrace.components.formats.fields.Splitter;
import io.millrace.components.formats.fields.TextRows;
import io.millrace.components.formats.rows.FileNames;
import io.millrace.components.formats.rows.Help;
import io.millrace.support.delimited.value.NumberStyle;
import io.millrace.support.storage.Storage;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.apache.poi.ss.formula.functions.Rows;
import org.jspecify.annotations.Nullable;

/** Reads fixed-width text. */
@Palette(
    name = "FileInputPositional",
    family = "File",
    help = "Reads text files whose fields have fixed widths.",
    aliases = {"tFileInputPositional", "fixed width"})
public final class FileInputPositional implements Source<FileInputPositional.Settings>, FileFormat {
  public record Settings(
      @Setting(help = Help.INPUT_PATH, editor = Editor.PATH) String path,
      @Setting(help = "The columns, in the order of the fields.") Schema schema,
      @Setting(help = Widths.HELP) String widths,
      @Setting(help = Help.ENCODING, defaultValue = "UTF-8") Charset encoding,
      @Setting(help = Help.SKIP_LINES, defaultValue = "0", min = 0) int skipLines,
      @Setting(help = Help.FOOTER_LINES, defaultValue = "0", advanced = true, min = 0)
          int footerLines,
      @Setting(help = PositionalSplitter.TRIM, defaultValue = "true", advanced = true) boolean trim,
      @Setting(help = Widths.PADDING, defaultValue = " ", advanced = true) String padding,
      @Setting(help = Widths.NULL_TEXT, advanced = true) @Nullable String nullText,
      @Setting(help = PositionalSplitter.RAGGED, defaultValue = "false", advanced = true)
          boolean raggedRows,
      @Setting(help = Help.GUESSED_DECIMAL_SEPARATOR, advanced = true)
          @Nullable String decimalSeparator,
      @Setting(help = Help.THOUSANDS_SEPARATOR, advanced = true)
          @Nullable String thousandsSeparator,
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
    Widths.check(settings.widths(), settings.schema(), settings.padding(), planner);
    TextRows.checkSeparators(settings.decimalSeparator(), settings.thousandsSeparator(), planner);
    planner.output(Output.MAIN, settings.schema());
  }

  @Override
  public Rows open(Settings settings, RunContext context) throws IOException {
    int width = settings.schema().size();
    Splitter splitter =
        new PositionalSplitter(
            Widths.parse(settings.widths(), width),
            settings.padding().charAt(0),
            settings.trim(),
            settings.raggedRows(),
            settings.nullText());
    return settings.read(
        () -> splitter,
        true,
        NumberStyle.choices(settings.decimalSeparator(), settings.thousandsSeparator()),
        context);
  }

  @Override
  public boolean recognizes(Path file) {
    return FileNames.endsIn(file, "fwf", "prn", "pos", "fixed");
  }

  @Override
  public Guess guess(Path file) throws IOException {
    return PositionalGuess.of(Storage.file(file));
  }
}
