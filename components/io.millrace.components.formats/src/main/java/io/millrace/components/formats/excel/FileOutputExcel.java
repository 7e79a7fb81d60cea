package io.millrace.components.formats.excel;

import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.formats.rows.FileNames;
import io.millrace.components.formats.rows.Help;
import io.millrace.support.storage.Storage;
import java.io.Writer;
import java.util.Map;

/** Writes Excel workbooks. */
@Palette(
    name = "FileOutputExcel",
    family = "File",
    help =
        "Writes a sheet of an xlsx or xls workbook, with real numbers and dates. Text never becomes a formula."
            + Help.ALL_AT_ONCE,
    aliases = {"tFileOutputExcel", "xlsx", "xls", "spreadsheet"})
public final class FileOutputExcel implements Sink<FileOutputExcel.Settings> {
  /** What stays of a workbook that is there. */
  public enum Append {
    NONE,
    SHEET,
    ROWS
  }

  public record Settings(
      @Setting(
              help =
                  "The file: xls if its name ends so, and else xlsx. Missing folders are created.",
              editor = Editor.PATH)
          String path,
      @Setting(help = "The sheet's name.", defaultValue = "Sheet1") String sheet,
      @Setting(help = "Whether the first row names the columns.", defaultValue = "true")
          boolean header,
      @Setting(
              help =
                  "none: replace the workbook. sheet: keep its other sheets. rows: keep this sheet's rows too, and add below them.",
              defaultValue = "none")
          Append append,
      @Setting(help = "Where the table starts.", defaultValue = "A1", advanced = true)
          String firstCell,
      @Setting(
              help = "Excel's number formats, such as dd/mm/yyyy or #,##0.00, by column.",
              advanced = true)
          Map<String, String> formats,
      @Setting(
              help =
                  "Go on in sheets named like Sheet1 (2) when one is full, instead of stopping the job.",
              defaultValue = "false",
              advanced = true)
          boolean moreSheets) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Storage.plan(settings.path(), planner);
    planner.library("xlsx");
    if (!planner.isKnown("path") || FileNames.endsIn(settings.path(), "xls")) {
      planner.library("xls");
    }
    CellRange.check(settings.firstCell(), "firstCell", planner);
    settings
        .formats()
        .keySet()
        .forEach(name -> planner.column(planner.input(), name, "formats", name));
    if (planner.isKnown("sheet")
        && !settings.sheet().matches("(?!')[^\\p{Cntrl}\\\\/?*:\\[\\]]{1,31}(?<!')")) {
      planner.problem(
          "a sheet's name has 1 to 31 characters, none of \\ / ? * : [ ], and no ' at either end",
          "sheet");
    }
  }

  @Override
  public Writer<?> open(Settings settings, SinkContext context) throws Exception {
    return new SheetWriter(settings, context);
  }
}
