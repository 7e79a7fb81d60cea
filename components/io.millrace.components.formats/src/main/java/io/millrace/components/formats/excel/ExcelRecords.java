package io.millrace.components.formats.excel;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.components.formats.fields.Records;
import io.millrace.components.formats.fields.TextTable;
import io.millrace.components.formats.rows.Headings;
import io.millrace.support.delimited.value.FieldParser;
import io.millrace.support.storage.InputFile;
import io.millrace.support.text.Json;
import io.millrace.support.text.Names;
import io.millrace.support.text.ValueText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The chosen sheets of one workbook. Cells are read serially, and made text on the many threads.
 */
final class ExcelRecords implements Records {
  /** Stands for the sheet's name among the columns' places. */
  private static final int SHEET_NAME = -1;

  /** By the decimal separator, a number with any other separator. */
  private static final Map<String, Pattern> SEPARATED =
      Map.of(".", separatedBy(",' "), ",", separatedBy(".' "));

  private final String file;
  private final FileInputExcel.Settings settings;
  private final Schema schema;
  private final Workbook workbook;

  private final @Nullable FieldParser[] patterns;
  private List<Integer> sheets = List.of();
  private int started;
  private @Nullable SheetWindow window;
  private int[] places = {};

  ExcelRecords(InputFile file, FileInputExcel.Settings settings, Schema schema) throws IOException {
    this.file = file.name();
    this.settings = settings;
    this.schema = schema;
    patterns =
        schema.columns().stream()
            .map(column -> column.pattern() == null ? null : FieldParser.of(column))
            .toArray(FieldParser[]::new);

    workbook = Workbook.open(file);
  }

  private static Pattern separatedBy(String separators) {
    return Pattern.compile(" *[-+]?[0-9][0-9.,]*[" + separators + "][0-9][0-9.,' ]*");
  }

  @Override
  public @Nullable Piece next() throws IOException {
    sheets = started == 0 ? SheetWindow.choose(workbook, settings, file) : sheets;
    while (window != null || started < sheets.size()) {
      if (window == null) {
        window =
            new SheetWindow(
                workbook,
                sheets.get(started),
                settings,
                started == 0,
                started == sheets.size() - 1);
        if (started++ == 0 || settings.repeatOnSheets()) {
          bind(window);
        }
      }
      SheetWindow current = window;
      List<SheetRow> rows = new ArrayList<>();
      for (long bytes = 0;
          window != null && bytes < Batch.TARGET_BYTES && rows.size() < Batch.TARGET_ROWS; ) {
        SheetRow row = current.next();
        if (row == null) {
          current.close();
          window = null;
        } else {
          rows.add(row);
          bytes += row.bytes() + 8L * schema.size();
        }
      }
      int[] bound = places;
      if (!rows.isEmpty()) {
        return () -> List.of(table(rows, bound, current)).iterator();
      }
    }
    return null;
  }

  private void bind(SheetWindow sheet) throws IOException {
    places = new int[schema.size()];
    int next = sheet.range().firstColumn();
    for (int index = 0; index < places.length; index++) {
      places[index] =
          schema.column(index).name().equals(settings.sheetColumn()) ? SHEET_NAME : next++;
    }
    List<SheetRow> head = sheet.head();
    if (settings.header() && !head.isEmpty()) {
      sheet.startBelow(
          settings.bindBy() == FileInputExcel.BindBy.NAME ? findHeader(sheet, head) : head.get(0));
    }
  }

  /** Finds the first row with all names, and the columns' places in it. */
  private SheetRow findHeader(SheetWindow sheet, List<SheetRow> head) {
    String problem = "";
    int fewest = Integer.MAX_VALUE;
    for (SheetRow row : head) {
      List<String> names = sheet.headings(row, schema.size(), workbook.serials());
      List<String> missing = new ArrayList<>();
      for (int index = 0; index < places.length; index++) {
        if (places[index] != SHEET_NAME) {
          int found = Headings.find(schema.column(index), names);
          places[index] = sheet.range().firstColumn() + Math.max(0, found);
          missing.addAll(found < 0 ? List.of(schema.column(index).sourceName()) : List.of());
        }
      }
      if (missing.isEmpty()) {
        refuseRepeats(sheet, row, names);
        return row;
      }
      if (missing.size() < fewest) {
        fewest = missing.size();
        problem =
            "row "
                + row.number
                + " has no '"
                + missing.get(0)
                + "'"
                + Names.hint(missing.get(0), sheet.headings(row, 0, workbook.serials()));
      }
    }
    String others =
        workbook.tabs().size() > sheets.size() ? "; set sheets to read another sheet" : "";
    throw new JobException(
        source(sheet) + ": no row has all of the schema's names: " + problem + others);
  }

  private void refuseRepeats(SheetWindow sheet, SheetRow header, List<String> names) {
    Set<Integer> taken = new HashSet<>();
    for (int place : places) {
      taken.add(place - sheet.range().firstColumn());
    }
    for (int index = 0; index < names.size(); index++) {
      String suffix = "_" + (index + 1);
      String name = names.get(index);
      int first =
          name.endsWith(suffix)
              ? names.indexOf(name.substring(0, name.length() - suffix.length()))
              : -1;
      String shown =
          CellText.shown(header.cell(sheet.range().firstColumn() + index), workbook.serials());
      if (first >= 0
          && taken.contains(first)
          && !taken.contains(index)
          && !shown.strip().endsWith(suffix)) {
        throw new JobException(
            String.format(
                "%s: two columns are named '%s'; add the second to the schema as '%s', or set bindBy to position",
                source(sheet), names.get(first), name));
      }
    }
  }

  private String source(SheetWindow sheet) {
    return file + ", sheet " + sheet.name;
  }

  private TextTable table(List<SheetRow> rows, int[] columns, SheetWindow sheet) {
    TextTable table =
        new TextTable(
            columns.length,
            new byte[0],
            new TextTable.Origin() {
              @Override
              public String source() {
                return ExcelRecords.this.source(sheet);
              }

              @Override
              public String record(int index) {
                SheetRow row = rows.get(index);
                return Json.format(
                    IntStream.range(0, row.width())
                        .mapToObj(column -> CellText.shown(row.cell(column), workbook.serials()))
                        .toList());
              }
            });
    for (SheetRow row : rows) {
      add(row, columns, sheet, table);
    }
    return table;
  }

  private void add(SheetRow row, int[] columns, SheetWindow sheet, TextTable table) {
    table.addRow(row.number);
    for (int index = 0; index < columns.length; index++) {
      SheetRow.Cell cell =
          columns[index] < 0 || columns[index] > sheet.range().lastColumn()
              ? null
              : row.cell(columns[index]);
      try {
        if (columns[index] == SHEET_NAME) {
          table.set(index, sheet.name);
        } else if (cell != null
            && !(settings.errorsAsNull() && cell.type() == SheetRow.Type.ERROR)) {
          table.set(index, text(cell, index));
        }
      } catch (ValueException e) {
        table.fail(e.in(schema.column(index)));
      }
    }
  }

  private String text(SheetRow.Cell cell, int column) {
    Kind kind = schema.column(column).type().kind();
    String text = CellText.of(cell, kind, workbook.serials());
    FieldParser pattern = patterns[column];
    if (pattern != null && !CellText.isMoment(cell, kind) && !text.isBlank()) {
      return ValueText.format(pattern.parse(text));
    }
    if (cell.type() == SheetRow.Type.NUMBER && kind.isNumber()) {
      return text.replace('.', settings.decimalSeparator().charAt(0));
    }
    if (kind.isNumber() || kind.isTemporal()) {
      explainIfMisread(cell, kind, text);
    }
    return settings.trim() ? text.strip() : text;
  }

  /** Refuses the cells that look right in a sheet, with the reason why they are not. */
  private void explainIfMisread(SheetRow.Cell cell, Kind kind, String text) {
    String reason = null;
    if (kind.isTemporal()
        && cell.type() == SheetRow.Type.NUMBER
        && !CellText.isMoment(cell, kind)
        && !text.matches("[0-9]{8}")) {
      reason = " is a plain number; give the cell a date format if it stands for a date";
    } else if (kind.isNumber()
        && settings.thousandsSeparator() == null
        && requireNonNull(SEPARATED.get(settings.decimalSeparator())).matcher(text).matches()) {
      reason = " is text with another separator; set decimalSeparator or thousandsSeparator";
    }
    if (reason != null) {
      throw new ValueException(ValueException.INVALID, ValueException.quote(text) + reason);
    }
  }

  @Override
  public void close() throws IOException {
    try (workbook) {
      if (window != null) {
        window.close();
      }
    }
  }
}
