package io.millrace.components.formats.excel;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.components.formats.FormatTest;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads the written workbooks with POI's user model. */
class ExcelOutputTest extends FormatTest {
  /** Each row as its sheet and number, and its cells as they are shown, with text in quotes. */
  private List<String> shown(String name) throws IOException {
    List<String> rows = new ArrayList<>();
    DataFormatter formatter = new DataFormatter(Locale.ROOT);
    try (Workbook book = WorkbookFactory.create(workspace.path(name).toFile(), null, true)) {
      for (Sheet sheet : book) {
        for (Row row : sheet) {
          StringJoiner cells =
              new StringJoiner(" ", sheet.getSheetName() + (row.getRowNum() + 1) + ": ", "");
          for (Cell cell : row) {
            String text = formatter.formatCellValue(cell);
            cells.add(cell.getCellType() == CellType.STRING ? "'" + text + "'" : text);
          }
          rows.add(cells.toString());
        }
      }
    }
    return rows;
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.xlsx", "out.xls"})
  void valuesAreRealWhereExcelHoldsThemExactlyAndElseText(String name) throws IOException {
    write(
            "s: string, n: long, d: 'decimal(20,2)', day: date, at: timestamp, b: boolean",
            "['=1+1', 123456789012345, 1.5, 2026-01-31, '2026-01-31T12:30:05', true],"
                + " [\"_x0041_\\a <\", 1234567890123456, 12345678901234567.89, 1899-01-01, '2026-01-31T12:30:05.000001', null]",
            "type: FileOutputExcel, header: false, sheet: S, formats: {day: dd.mm.yyyy}, path: "
                + name)
        .succeeds();

    assertThat(shown(name))
        .containsExactly(
            "S1: '=1+1' 123456789012345 1.50 31.01.2026 2026-01-31 12:30:05 TRUE",
            "S2: '_x0041_\u0007 <' '1234567890123456' '12345678901234567.89' '1899-01-01' '2026-01-31T12:30:05.000001'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.xlsx", "out.xls"})
  void appendingKeepsWhatTheWorkbookHas(String name) throws IOException {
    try (Workbook book = WorkbookFactory.create(name.endsWith("x"));
        OutputStream out = Files.newOutputStream(workspace.path(name))) {
      Sheet kept = book.createSheet("A");
      kept.createRow(0).createCell(0).setCellValue("old");
      kept.getRow(0).createCell(1).setCellFormula("SUM(A:A)");
      kept.createRow(5).createCell(0);
      book.createSheet("B").createRow(7).createCell(0).setCellValue("gone");
      book.write(out);
    }
    String sink = "{type: FileOutputExcel, from: in, path: " + name;

    workspace
        .run(
            job(
                fixed("day: date", "[2026-01-31]"),
                "a: " + sink + ", sheet: a, append: rows}",
                "again: " + sink + ", sheet: A, append: rows}",
                "b: " + sink + ", sheet: B, append: sheet}",
                "c: " + sink + ", sheet: C&, append: rows, firstCell: B3}"))
        .succeeds();

    assertThat(shown(name))
        .containsExactly(
            "A1: 'old' SUM(A:A)",
            "A2: 2026-01-31",
            "A3: 2026-01-31",
            "B1: 'day'",
            "B2: 2026-01-31",
            "C&3: 'day'",
            "C&4: 2026-01-31");
  }

  @Test
  void aFullSheetStopsTheJobOrGoesOnInAnother() throws IOException {
    String sink = "type: FileOutputExcel, path: out.xlsx, sheet: S, firstCell: A1048575";

    write("n: int", "[1], [2]", sink).exits(1).says("at most 1,048,576 rows", "moreSheets");
    assertThat(workspace.path("out.xlsx")).doesNotExist();
    write("n: int", "[1], [2]", sink + ", moreSheets: true").succeeds();

    assertThat(shown("out.xlsx"))
        .containsExactly("S1048575: 'n'", "S1048576: 1", "S (2)1048575: 'n'", "S (2)1048576: 2");
  }
}
