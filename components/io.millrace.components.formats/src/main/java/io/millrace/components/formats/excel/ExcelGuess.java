package io.millrace.components.formats.excel;

import io.millrace.api.FileFormat;
import io.millrace.api.JobException;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.components.formats.fields.ColumnGuess;
import io.millrace.support.delimited.read.JavaNames;
import io.millrace.support.storage.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Finds the columns of sheets, and their types. A column with a text cell is no number. */
final class ExcelGuess {
  private final FileInputExcel.Settings settings;
  private final Map<String, ColumnGuess> columns = new LinkedHashMap<>();
  private final List<String> notes = new ArrayList<>();
  private long rowsLeft;

  private ExcelGuess(FileInputExcel.Settings settings, long sample) {
    this.settings = settings;
    rowsLeft = sample;
  }

  /** Reads up to so many rows. */
  static FileFormat.Guess columns(
      List<InputFile> files, FileInputExcel.Settings settings, long sample) throws IOException {
    ColumnGuess.requireFiles(files);
    ExcelGuess guess = new ExcelGuess(settings, sample);
    for (InputFile file : files) {
      try (Workbook workbook = Workbook.open(file)) {
        guess.read(workbook, SheetWindow.choose(workbook, settings, file.name()));
      }
    }
    if (guess.columns.isEmpty()) {
      throw new JobException(
          files.get(0).name() + " has no row to take the columns from; give a schema");
    }
    if (guess.rowsLeft == 0) {
      guess.notes.add("the types are those of the first " + sample + " rows");
    }
    List<Column> typed = new ArrayList<>();
    guess.columns.forEach(
        (name, type) ->
            typed.add(type.conclude(Column.of(name, DataType.STRING), guess.notes::add)));
    if (settings.sheetColumn() != null && !guess.columns.containsKey(settings.sheetColumn())) {
      typed.add(Column.of(settings.sheetColumn(), DataType.STRING));
    }
    return new FileFormat.Guess(new Schema(typed), Map.of(), guess.notes);
  }

  /**
   * Guesses from a file's first visible sheet, with the settings that say whether it has a header.
   */
  static FileFormat.Guess of(InputFile file, Function<Boolean, FileInputExcel.Settings> settings)
      throws IOException {
    List<String> notes = new ArrayList<>();
    boolean header;
    try (Workbook workbook = Workbook.open(file)) {
      int index = SheetWindow.choose(workbook, settings.apply(true), file.name()).get(0);
      try (SheetWindow sheet = new SheetWindow(workbook, index, settings.apply(true), true, true)) {
        header = sheet.head().isEmpty() || holdsNames(widest(sheet));
        if (workbook.tabs().size() > 1) {
          notes.add(
              "this is the sheet "
                  + sheet.name
                  + " of "
                  + workbook.tabs().stream().map(Workbook.Tab::name).toList());
        }
      }
    }
    FileFormat.Guess guess = columns(List.of(file), settings.apply(header), ColumnGuess.SAMPLE);
    notes.addAll(guess.notes());
    return new FileFormat.Guess(
        JavaNames.of(guess.schema()), header ? Map.of() : Map.of("header", "false"), notes);
  }

  /** Reports have years among their names, so a few numbers prove nothing. */
  private static boolean holdsNames(SheetRow row) {
    List<SheetRow.Cell> cells =
        IntStream.range(0, row.width()).mapToObj(row::cell).filter(Objects::nonNull).toList();
    return 3 * cells.stream().filter(cell -> cell.type() == SheetRow.Type.TEXT).count()
        > 2L * cells.size();
  }

  /** Titles fill at most half as many cells as the row of names below them. */
  private static SheetRow widest(SheetWindow sheet) throws IOException {
    List<SheetRow> head = sheet.head();
    ToIntFunction<SheetRow> filled = row -> row.filled(sheet.range(), Integer.MAX_VALUE);
    int most = head.stream().mapToInt(filled).max().orElseThrow();
    SheetRow found =
        head.stream().filter(row -> 2 * filled.applyAsInt(row) > most).findFirst().orElseThrow();
    return holdsNames(found) ? found : head.get(0);
  }

  private void read(Workbook workbook, List<Integer> sheets) throws IOException {
    SheetRow header = new SheetRow(0, 0);
    for (int index = 0; index < sheets.size(); index++) {
      try (SheetWindow sheet =
          new SheetWindow(
              workbook, sheets.get(index), settings, index == 0, index == sheets.size() - 1)) {
        if (settings.header()
            && !sheet.head().isEmpty()
            && (index == 0 || settings.repeatOnSheets())) {
          header =
              settings.bindBy() == FileInputExcel.BindBy.NAME ? widest(sheet) : sheet.head().get(0);
          if (header.number != sheet.head().get(0).number) {
            notes.add(
                "the header is taken to be row "
                    + header.number
                    + ", and what stands above it a title");
          }
          sheet.startBelow(header);
        }
        read(sheet, header, workbook.serials());
      }
    }
  }

  private void widen(List<ColumnGuess> types, List<String> names) {
    for (String name : names.subList(types.size(), names.size())) {
      types.add(columns.computeIfAbsent(name, unused -> new ColumnGuess()));
    }
  }

  private void read(SheetWindow sheet, SheetRow header, Serials serials) throws IOException {
    List<ColumnGuess> types = new ArrayList<>();
    int first = sheet.range().firstColumn();
    widen(types, sheet.headings(header, 0, serials));
    for (SheetRow row = sheet.next(); row != null && rowsLeft > 0; row = sheet.next(), rowsLeft--) {
      int width = Math.min(row.width(), sheet.range().lastColumn() + 1) - first;
      if (width > types.size()) {
        widen(types, sheet.headings(header, width, serials));
      }
      for (int place = 0; place < width; place++) {
        SheetRow.Cell cell = row.cell(first + place);
        if (cell != null && cell.type() != SheetRow.Type.ERROR) {
          types.get(place).add(CellText.shown(cell, serials), cell.type() == SheetRow.Type.TEXT);
        }
      }
    }
  }
}
