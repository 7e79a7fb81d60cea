package io.millrace.components.formats.excel;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.components.formats.FormatTest;
import io.millrace.testkit.Result;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import org.apache.poi.hssf.record.DateWindow1904Record;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads workbooks that POI's user model wrote. */
class ExcelInputTest extends FormatTest {
  /** A number with a format. */
  private record Shown(double number, String format) {}

  private record Formula(String text) {}

  private Workbook book;
  private String name;

  private void create(String ending) {
    book = ending.equals("xls") ? new HSSFWorkbook() : new XSSFWorkbook();
    name = "in." + ending;
  }

  private static Object[] row(Object... cells) {
    return cells;
  }

  private void sheet(String sheetName, Object[]... rows) {
    Sheet sheet = book.createSheet(sheetName);
    for (int number = 0; number < rows.length; number++) {
      Row row = sheet.createRow(number);
      for (int column = 0; column < rows[number].length; column++) {
        set(row.createCell(column), rows[number][column]);
      }
    }
  }

  private void set(Cell cell, Object value) {
    if (value instanceof Shown shown) {
      CellStyle style = book.createCellStyle();
      style.setDataFormat(book.createDataFormat().getFormat(shown.format));
      cell.setCellStyle(style);
      cell.setCellValue(shown.number);
    } else if (value instanceof Formula formula) {
      cell.setCellFormula(formula.text);
      book.getCreationHelper().createFormulaEvaluator().evaluateFormulaCell(cell);
    } else if (value instanceof Number number) {
      cell.setCellValue(number.doubleValue());
    } else if (value instanceof Boolean flag) {
      cell.setCellValue(flag);
    } else if (value != null) {
      cell.setCellValue((String) value);
    }
  }

  private Result readBook(String keys) throws IOException {
    try (OutputStream out = Files.newOutputStream(workspace.path(name))) {
      book.write(out);
    }
    return read("type: FileInputExcel, path: " + name + ", " + keys);
  }

  @ParameterizedTest
  @ValueSource(strings = {"xlsx", "xls"})
  void aSerialIsADateOfTheWorkbooksOwnEpoch(String ending) throws IOException {
    create(ending);
    sheet("s", row("day"), row(new Shown(45000, "m/d/yy")));
    assertThat(rows(readBook("schema: {day: date}").succeeds())).containsExactly("2023-03-15");

    if (book instanceof XSSFWorkbook xlsx) {
      xlsx.getCTWorkbook().getWorkbookPr().setDate1904(true);
    } else {
      ((DateWindow1904Record)
              ((HSSFWorkbook) book)
                  .getInternalWorkbook()
                  .findFirstRecordBySid(DateWindow1904Record.sid))
          .setWindowing((short) 1);
    }
    assertThat(rows(readBook("schema: {day: date}").succeeds())).containsExactly("2027-03-16");
  }

  @ParameterizedTest
  @ValueSource(strings = {"xlsx", "xls"})
  void cellsAreReadAsWhatTheyHold(String ending) throws IOException {
    create(ending);
    List<Object> cells =
        List.of(
            "007",
            "1E3",
            " a_b\n",
            12,
            0.1 + 0.2,
            1e-7,
            4111111111111111L,
            true,
            new Shown(1234, "00000"),
            new Shown(0.25, "0.0% \"days\""),
            new Shown(59, "d-mmm"),
            new Shown(45000.5000001, "[$-409]dd.mm.yyyy hh:mm"),
            new Shown(0.75, "h:mm AM/PM"),
            new Shown(1.5, "[h]:mm"),
            new Formula("1+1"),
            new Formula("\"a\"&\"b\""),
            new Formula("1/0"),
            new Shown(60, "yyyy-mm-dd"));
    sheet("s", cells.stream().map(cell -> row(cell)).toArray(Object[][]::new));

    Result result = readBook("header: false, schema: {v: string}");

    assertThat(rows(result.exits(3)))
        .containsExactly(
            "007",
            "1E3",
            " a_b\n",
            "12",
            "0.3",
            "0.0000001",
            "4111111111111111",
            "true",
            "01234",
            "0.25",
            "1900-02-28",
            "2023-03-15T12:00:00.009",
            "18:00:00",
            "1.5",
            "2",
            "ab");
    assertThat(rejects(result))
        .satisfiesExactly(
            reject -> assertThat(reject).startsWith("17: column v: the cell shows #DIV/0!"),
            reject -> assertThat(reject).endsWith("stands for no date"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"xlsx", "xls"})
  void sheetsAreChosenAndEachHeaderIsFound(String ending) throws IOException {
    create(ending);
    sheet("Notes", row("nothing here"));
    sheet(
        "Jan",
        row("Sales"),
        row(),
        row(null, "Order\nId", "Price"),
        row(null, 1, 1.5),
        row(),
        row(null, 2, "2.5"),
        row("Total", null, 4));
    sheet("Feb", row("price", "order_id"), row(3, 3), row(3, "Total"));
    String schema =
        "footerRows: 1, sheetColumn: month, schema: {order_id: int, price: 'decimal(4,1)', month: string}";

    assertThat(rows(readBook("sheetPattern: '.{3}', " + schema).succeeds()))
        .containsExactly("1|1.5|Jan", "2|2.5|Jan", "3|3.0|Feb");
    assertThat(rows(readBook("sheets: [feb, 2], stopAtEmptyRow: true, " + schema).succeeds()))
        .containsExactly("3|3.0|Feb", "1|1.5|Jan");
    assertThat(
            rows(
                readBook(
                        "sheets: [Jan], range: 'C3:C6', bindBy: position, schema: {p: double, q: int}")
                    .succeeds()))
        .containsExactly("1.5|null", "2.5|null");
    readBook(schema)
        .exits(1)
        .says("sheet Notes: no row has all of the schema's names", "set sheets");
    readBook("sheets: [Fbe], " + schema).exits(1).says("did you mean 'Feb'?");
  }

  @Test
  void datesTypedAsTextNeedTheirPatternBesideRealOnes() throws IOException {
    create("xlsx");
    sheet("s", row("day"), row(new Shown(45000, "d/m/yy")), row("03/04/2026"));

    readBook("schema: {day: date}").exits(1).says("in another format", "pattern");
    assertThat(rows(readBook("schema: {day: {type: date, pattern: dd/MM/yyyy}}").succeeds()))
        .containsExactly("2023-03-15", "2026-04-03");
  }

  @Test
  void cellsThatOnlyLookRightAreExplained() throws IOException {
    create("xlsx");
    sheet("s", row("n", "day"), row(1.125, 20260131), row("1.234,5"), row(1, 45000));
    String schema = "schema: {n: 'decimal(9,3)', day: date}";

    assertThat(rejects(readBook(schema).exits(3)))
        .hasSize(2)
        .last()
        .asString()
        .contains("'45000' is a plain number");
    assertThat(rows(readBook(schema + ", decimalSeparator: ',', thousandsSeparator: .").exits(3)))
        .containsExactly("1.125|2026-01-31", "1234.500|null");
  }

  @Test
  void columnsAreGuessedAndTextStaysText() throws IOException {
    create("xlsx");
    sheet(
        "s",
        row("Report"),
        row("Code", "n", "n", "Sold (day)"),
        row("12", 1, 1.25, new Shown(45000, "d/m/yy")));

    assertThat(readBook("trim: true").succeeds().out())
        .isEqualTo("{\"Code\":\"12\",\"n\":1,\"n_3\":1.25,\"Sold (day)\":\"2023-03-15\"}\n");
    assertThat(workspace.millrace("schema", name).succeeds().out())
        .contains("Code: string", "sold_day: {type: date, source: Sold (day)}");
    readBook("schema: {n: int}").exits(1).says("two columns are named 'n'");
  }

  @Test
  void whatIsNoWorkbookIsNamed() throws IOException {
    create("xlsx");
    sheet("s", row("n"), row(1));
    readBook("schema: {n: int}").succeeds();
    byte[] whole = Files.readAllBytes(workspace.path(name));
    String source = "type: FileInputExcel, path: in.xlsx, schema: {n: int}";

    workspace.write(name, Arrays.copyOf(whole, whole.length / 2));
    read(source).exits(1).says("in.xlsx is damaged or cut short");
    workspace.write(name, "n\n1\n");
    read(source).exits(1).says("FileInputDelimited");
    workspace.write(name, "\n<html><table>");
    read(source).exits(1).says("holds HTML or XML");
    try (POIFSFileSystem container = new POIFSFileSystem();
        OutputStream out = Files.newOutputStream(workspace.path(name))) {
      container.createDocument(new ByteArrayInputStream(whole), "EncryptedPackage");
      container.writeFilesystem(out);
    }
    read(source).exits(1).says("protected by a password");
  }

  @Test
  void sheetsAsOtherProgramsSpellThemAreReadWithinLimits() throws IOException {
    create("xlsx");
    sheet("s");
    readBook("schema: {a: string}");
    String source =
        "type: FileInputExcel, path: in.xlsx, header: false, schema: {a: string, b: string}";

    replaceSheet(
        "<row><c t='inlineStr'><is><r><rPr><b/></rPr><t>a_x000D_</t></r><r><t>b</t></r><rPh><t>x</t></rPh></is></c><c t='d'><v>2026-01-31</v></c></row>"
            + "<row><c/><c><f>A1</f><v/></c></row>");
    Result result = read(source);
    assertThat(rows(result.exits(3))).containsExactly("a\rb|2026-01-31");
    assertThat(rejects(result).get(0))
        .startsWith("2: column b: the formula has never been calculated");
    replaceSheet("<row><c t='str'><v>" + "x".repeat(2 << 20) + "</v></c></row>");
    read(source).exits(1).says("has a cell of more than");
    replaceSheet(" ".repeat(20 << 20));
    read(source).exits(1).says("unpacks to more than 200 times its size");
  }

  private void replaceSheet(String rows) throws IOException {
    try (var zip = FileSystems.newFileSystem(workspace.path(name))) {
      Files.writeString(
          zip.getPath("xl/worksheets/sheet1.xml"),
          "<worksheet xmlns='"
              + XlsxParts.MAIN
              + "'><sheetData>"
              + rows
              + "</sheetData></worksheet>");
    }
  }
}
