package io.millrace.components.formats.excel;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.FileFormat;
import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.formats.fields.Records;
import io.millrace.components.formats.fields.TextRows;
import io.millrace.components.formats.rows.FileNames;
import io.millrace.components.formats.rows.Help;
import io.millrace.support.delimited.value.NumberStyle;
import io.millrace.support.storage.InputFile;
import io.millrace.support.storage.Storage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.poi.ss.formula.functions.Rows;
import org.jspecify.annotations.Nullable;

/** Reads Excel workbooks. */
@Palette(
    name = "FileInputExcel",
    family = "File",
    help =
        "Reads sheets of xlsx and xls workbooks. It finds the header, reads dates as dates, and leaves text as it is.",
    aliases = {"tFileInputExcel", "xlsx", "xls", "spreadsheet"})
public final class FileInputExcel implements Source<FileInputExcel.Settings>, FileFormat {
  /** How a header's cells become the schema's columns. */
  public enum BindBy {
    NAME,
    POSITION
  }

  public record Settings(
      @Setting(help = Help.INPUT_PATH, editor = Editor.PATH) String path,
      @Setting(
              help =
                  "The sheets to read, by name or by number from 1. Without this and sheetPattern, the first visible one.")
          List<String> sheets,
      @Setting(help = "A regular expression for the whole name of further sheets; .* for all.")
          @Nullable String sheetPattern,
      @Setting(
              help =
                  "The columns to read. Without it, they are the sheets', which are read once more to find their types.")
          @Nullable Schema schema,
      @Setting(help = "Whether a row of names stands above the rows.", defaultValue = "true")
          boolean header,
      @Setting(
              help =
                  "The cells to read, header included: B3:F100, B:F, or B3 for all from there on.")
          @Nullable String range,
      @Setting(
              help =
                  "Whether columns are found by the header's names, or stand in the schema's order whatever the header says.",
              defaultValue = "name",
              advanced = true,
              shownWhen = "header")
          BindBy bindBy,
      @Setting(
              help =
                  "Rows to pass over at the top, empty ones included, before the header if there is one.",
              defaultValue = "0",
              advanced = true,
              min = 0)
          int skipRows,
      @Setting(
              help = "Rows to pass over at the end, such as totals. Empty rows do not count.",
              defaultValue = "0",
              advanced = true,
              min = 0,
              max = 100_000)
          int footerRows,
      @Setting(
              help =
                  "Whether every sheet has the header, skipRows and footerRows. If not, the sheets of a file are one table.",
              defaultValue = "true",
              advanced = true)
          boolean repeatOnSheets,
      @Setting(
              help = "End a sheet at its first empty row, instead of passing over empty rows.",
              defaultValue = "false",
              advanced = true)
          boolean stopAtEmptyRow,
      @Setting(
              help = "A column of the schema that gets the sheet's name instead of a cell.",
              advanced = true)
          @Nullable String sheetColumn,
      @Setting(help = Help.TRIM, defaultValue = "false", advanced = true) boolean trim,
      @Setting(
              help = "Read an error such as #N/A as null, instead of rejecting its row.",
              defaultValue = "false",
              advanced = true)
          boolean errorsAsNull,
      @Setting(
              help = "A point or a comma, for numbers in text cells.",
              defaultValue = ".",
              advanced = true)
          String decimalSeparator,
      @Setting(
              help = "What groups the digits of numbers in text cells. Unless set, nothing does.",
              advanced = true)
          @Nullable String thousandsSeparator,
      @Setting(help = Help.LIMIT, advanced = true, min = 0) @Nullable Long limit) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Storage.plan(settings.path(), planner);
    planner.library("xlsx");
    if (!planner.isKnown("path") || !FileNames.endsIn(settings.path(), "xlsx", "xlsm")) {
      planner.library("xls");
    }
    CellRange.check(settings.range(), "range", planner);
    TextRows.checkSeparators(settings.decimalSeparator(), settings.thousandsSeparator(), planner);
    try {
      if (settings.sheetPattern() != null && planner.isKnown("sheetPattern")) {
        Pattern.compile(settings.sheetPattern());
      }
    } catch (PatternSyntaxException e) {
      planner.problem(
          "not a regular expression: " + e.getDescription() + "; .* stands for any text",
          "sheetPattern");
    }
    if (settings.schema() != null) {
      planner.output(Output.MAIN, settings.schema());
      if (settings.sheetColumn() != null) {
        planner.column(settings.schema(), settings.sheetColumn(), "sheetColumn");
      }
    }
  }

  @Override
  public Rows open(Settings settings, RunContext context) throws IOException {
    List<InputFile> files = Storage.list(settings.path(), context);
    Schema schema =
        settings.schema() == null ? guessed(files, settings, context) : settings.schema();
    Records.Opener opener =
        new Records.Opener() {
          @Override
          public Records open(InputFile file) throws IOException {
            return new ExcelRecords(file, settings, schema);
          }

          @Override
          public boolean appliesPatterns() {
            return true;
          }
        };
    List<NumberStyle> styles =
        NumberStyle.choices(
            settings.decimalSeparator(), requireNonNullElse(settings.thousandsSeparator(), ""));
    return new TextRows(
        files, opener, schema, new TextRows.Options(styles, settings.limit()), context);
  }

  private static Schema guessed(List<InputFile> files, Settings settings, RunContext context)
      throws IOException {
    Guess guess = ExcelGuess.columns(files, settings, Long.MAX_VALUE);
    guess.notes().forEach(context::note);
    return guess.schema();
  }

  @Override
  public boolean recognizes(Path file) {
    return FileNames.endsIn(file, "xlsx", "xlsm", "xls", "xlsb", "ods");
  }

  @Override
  public Guess guess(Path file) throws IOException {
    return ExcelGuess.of(
        Storage.file(file),
        header ->
            new Settings(
                "",
                List.of(),
                null,
                null,
                header,
                null,
                BindBy.NAME,
                0,
                0,
                true,
                false,
                null,
                false,
                false,
                ".",
                null,
                null));
  }
}
