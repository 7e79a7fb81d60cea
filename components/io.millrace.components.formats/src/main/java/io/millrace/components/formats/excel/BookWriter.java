package io.millrace.components.formats.excel;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A workbook that is being written, new or from an old one, a sheet at a time. */
interface BookWriter extends Closeable {
  Serials serials();

  int mostRows();

  int mostColumns();

  /** Returns the number of a style with a number format, or of the header's if that is null. */
  int style(@Nullable String format);

  /**
   * Goes on with a sheet, which is made if there is none of the name.
   *
   * @param keepRows whether a sheet that is there keeps its rows
   * @param widths of a new sheet's columns, in characters; 0 for the usual
   * @return the number of the last row that is not empty, or 0
   */
  int startSheet(String name, boolean keepRows, int[] widths) throws IOException;

  /**
   * Writes one row of some cells.
   *
   * @param number from 1, and above all that the sheet has
   */
  void write(Cells cells, int row, int number, Styles styles) throws IOException;

  void finish() throws IOException;

  /**
   * Where a table's columns start, and the style of each one's numbers and texts; 0 is the usual.
   */
  record Styles(int firstColumn, int[] numbers, int texts) {}
}
