package io.millrace.components.formats.excel;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.support.storage.InputFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.stream.StreamSupport;
import org.apache.poi.hssf.usermodel.HSSFCell;
import org.apache.poi.hssf.usermodel.HSSFCellStyle;
import org.apache.poi.hssf.usermodel.HSSFFont;
import org.apache.poi.hssf.usermodel.HSSFRow;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.SpreadsheetVersion;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.FillPatternType;
import org.jspecify.annotations.Nullable;

/** Builds an xls workbook in memory, which its 65,536 rows a sheet allow. */
final class XlsWriter implements BookWriter {
  /** Roughly what POI takes for a cell. */
  private static final int CELL_BYTES = 160;

  private final HSSFWorkbook workbook;
  private final OutputStream out;
  private @Nullable HSSFSheet sheet;
  private long bytesLeft = Runtime.getRuntime().maxMemory() / 2;

  private XlsWriter(HSSFWorkbook workbook, OutputStream out) {
    this.workbook = workbook;
    this.out = out;
  }

  static BookWriter open(@Nullable InputFile old, OutputStream out) throws IOException {
    if (old == null) {
      return new XlsWriter(new HSSFWorkbook(), out);
    }
    // The reader words what can be wrong with a file.
    XlsWorkbook.open(old).close();
    try (InputStream in = old.open()) {
      HSSFWorkbook workbook = new HSSFWorkbook(in);
      workbook.setForceFormulaRecalculation(true);
      return new XlsWriter(workbook, out);
    }
  }

  @Override
  public Serials serials() {
    return workbook.getInternalWorkbook().isUsing1904DateWindowing()
        ? Serials.FROM_1904
        : Serials.FROM_1900;
  }

  @Override
  public int mostRows() {
    return SpreadsheetVersion.EXCEL97.getMaxRows();
  }

  @Override
  public int mostColumns() {
    return SpreadsheetVersion.EXCEL97.getMaxColumns();
  }

  @Override
  public int style(@Nullable String format) {
    short code = format == null ? 0 : workbook.createDataFormat().getFormat(format);
    for (int index = workbook.getNumCellStyles() - 1; index > 0; index--) {
      HSSFCellStyle known = workbook.getCellStyleAt(index);
      if (known.getDataFormat() == code
          && known.getFillPattern() == FillPatternType.NO_FILL
          && known.getFont(workbook).getBold() == (format == null)) {
        return index;
      }
    }
    HSSFCellStyle style = workbook.createCellStyle();
    style.setDataFormat(code);
    if (format == null) {
      HSSFFont bold = workbook.createFont();
      bold.setBold(true);
      style.setFont(bold);
    }
    return style.getIndex();
  }

  @Override
  public int startSheet(String name, boolean keepRows, int[] widths) {
    sheet = workbook.getSheet(name);
    if (sheet == null) {
      sheet = workbook.createSheet(name);
      for (int column = 0; column < widths.length; column++) {
        sheet.setColumnWidth(
            column, widths[column] > 0 ? 256 * widths[column] : sheet.getColumnWidth(column));
      }
    }
    for (int index = sheet.getLastRowNum(); index >= 0; index--) {
      HSSFRow row = sheet.getRow(index);
      if (row != null
          && keepRows
          && StreamSupport.stream(row.spliterator(), false)
              .anyMatch(cell -> cell.getCellType() != CellType.BLANK)) {
        return index + 1;
      }
      if (row != null) {
        sheet.removeRow(row);
      }
    }
    return 0;
  }

  @Override
  public void write(Cells cells, int row, int number, Styles styles) {
    HSSFRow target = requireNonNull(sheet).createRow(number - 1);
    for (int column = 0, cell = row * cells.width; column < cells.width; column++, cell++) {
      Cells.Type type = cells.type(cell);
      if (type == Cells.Type.EMPTY) {
        continue;
      }
      String text = cells.string(cell);
      bytesLeft -= CELL_BYTES + 2L * text.length();
      HSSFCell made = target.createCell(styles.firstColumn() + column);
      switch (type) {
        case NUMBER -> made.setCellValue(Double.parseDouble(text));
        case BOOLEAN -> made.setCellValue(text.equals("1"));
        default -> made.setCellValue(text);
      }
      int style = type == Cells.Type.NUMBER ? styles.numbers()[column] : styles.texts();
      if (style != 0) {
        made.setCellStyle(workbook.getCellStyleAt(style));
      }
    }
    if (bytesLeft < 0) {
      throw new JobException(
          "an xls workbook is built in memory, and this one takes half of the heap; write xlsx instead");
    }
  }

  @Override
  public void finish() throws IOException {
    BufferedOutputStream buffered = new BufferedOutputStream(out, 1 << 16);
    workbook.write(buffered);
    buffered.flush();
  }

  @Override
  public void close() throws IOException {
    workbook.close();
  }
}
