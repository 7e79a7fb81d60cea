package io.millrace.components.formats.excel;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One row of a sheet: what each cell holds, as the file has it. */
final class SheetRow {
  static final int MOST_COLUMNS = 16_384;

  /** From 1. */
  final long number;

  private @Nullable Cell[] cells;
  private int width;
  private long characters;

  /** What a cell holds. */
  enum Type {
    TEXT,
    NUMBER,
    BOOLEAN,
    /** A date or time in ISO 8601. */
    ISO,
    /** Such as #N/A. */
    ERROR,
    /** A formula with no stored result. */
    UNCALCULATED
  }

  /** A cell that is not empty. */
  record Cell(Type type, String text, CellFormat format) {}

  SheetRow(long number, int likelyWidth) {
    this.number = number;
    cells = new Cell[likelyWidth];
  }

  void set(int column, Cell cell) {
    if (Objects.checkIndex(column, MOST_COLUMNS) >= cells.length) {
      cells = Arrays.copyOf(cells, Math.max(column + 1, 2 * cells.length));
    }
    cells[column] = cell;
    width = Math.max(width, column + 1);
    characters += cell.text.length();
  }

  @Nullable Cell cell(int column) {
    return column < width ? cells[column] : null;
  }

  int width() {
    return width;
  }

  /** Roughly the heap that it takes. */
  long bytes() {
    return characters + 64L * width;
  }

  /** How many cells of a range have more than white space. */
  int filled(CellRange range, int enough) {
    int count = 0;
    for (int column = range.firstColumn();
        count < enough && column < width && column <= range.lastColumn();
        column++) {
      Cell cell = cells[column];
      count += cell != null && (cell.type != Type.TEXT || !cell.text.isBlank()) ? 1 : 0;
    }
    return count;
  }
}
