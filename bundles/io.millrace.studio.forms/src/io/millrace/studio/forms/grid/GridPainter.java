package io.millrace.studio.forms.grid;

import io.millrace.studio.ui.Extents;
import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.Shade;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;

/** Draws the part of a grid that is in view. */
final class GridPainter {
  /** The width of the arrow at the end of a cell that has choices. */
  static final int ARROW = 20;

  private static final int INSET = 8;
  private static final int LONGEST_DRAWN = 300;

  private final Grid grid;
  private final Geometry geometry;
  private final GC gc;
  private final Rectangle area;
  private final Font plain = Look.font(0, SWT.NORMAL);

  GridPainter(Grid grid, GC gc) {
    this.grid = grid;
    this.gc = gc;
    geometry = grid.geometry();
    area = grid.getClientArea();
  }

  void paint() {
    fill(Shade.SURFACE, area);
    int firstRow = geometry.rowAt(geometry.rowHeight);
    int lastRow = Math.min(grid.rows() - 1, geometry.rowAt(area.height));
    int firstColumn = Math.max(0, geometry.columnAt(geometry.gutter()));
    int lastColumn = geometry.columnAt(area.width);
    for (int row = firstRow; row <= lastRow; row++) {
      Rectangle line = new Rectangle(0, geometry.top(row), area.width, geometry.rowHeight);
      if (grid.isMarked(row)) {
        fill(Shade.NOTE, line);
      } else if (grid.isSelected(row) && row < grid.sheet().size()) {
        fill(Shade.ACCENT_SOFT, line);
      }
      for (int column = firstColumn; column <= lastColumn; column++) {
        cell(row, column);
      }
      if (geometry.gutter() > 0) {
        Rectangle number = new Rectangle(0, line.y, geometry.gutter(), line.height);
        fill(grid.isSelected(row) ? Shade.ACCENT_SOFT : Shade.PANEL, number);
        text(row < grid.sheet().size() ? String.valueOf(row + 1) : "+", Shade.MUTED, plain, number);
      }
      gc.setForeground(Shade.BORDER.color());
      gc.drawLine(0, line.y + line.height, area.width, line.y + line.height);
    }
    if (grid.isFocusControl() && grid.rows() > 0) {
      Rectangle cursor = geometry.bounds(grid.row(), grid.column());
      gc.setForeground(Shade.ACCENT.color());
      gc.drawRectangle(cursor.x + 1, cursor.y + 1, cursor.width - 3, cursor.height - 2);
    }
    fill(Shade.PANEL, new Rectangle(0, 0, area.width, geometry.rowHeight));
    for (int column = firstColumn; column <= lastColumn; column++) {
      Rectangle bounds = geometry.bounds(0, column);
      bounds.y = 0;
      text(grid.sheet().headings().get(column).title(), Shade.MUTED, plain, bounds);
    }
    fill(Shade.PANEL, new Rectangle(0, 0, geometry.gutter(), geometry.rowHeight));
    gc.setForeground(Shade.BORDER.color());
    gc.drawLine(0, geometry.rowHeight, area.width, geometry.rowHeight);
    gc.drawRectangle(0, 0, area.width - 1, area.height - 1);
  }

  private void cell(int row, int column) {
    Cell cell = grid.sheet().cell(row, column);
    Rectangle bounds = geometry.bounds(row, column);
    boolean troubled = !cell.problems().isEmpty();
    if (troubled) {
      fill(
          Shade.ERROR_SOFT, new Rectangle(bounds.x, bounds.y + 1, bounds.width, bounds.height - 1));
    }
    gc.setForeground(Shade.BORDER.color());
    gc.drawLine(bounds.x, bounds.y, bounds.x, bounds.y + bounds.height);
    boolean current = row == grid.row() && column == grid.column() && grid.isSelected(row);
    if (cell.mode() == Cell.Mode.CHOICE || (current && !cell.choices().isEmpty())) {
      bounds.width -= ARROW - INSET;
      int x = bounds.x + bounds.width;
      int y = bounds.y + bounds.height / 2;
      gc.setForeground(Shade.LINE.color());
      gc.setAntialias(SWT.ON);
      gc.drawPolyline(new int[] {x - 3, y - 1, x, y + 2, x + 3, y - 1});
      gc.setAntialias(SWT.DEFAULT);
    }
    if (cell.mode() == Cell.Mode.CHECK && !cell.text().contains("${")) {
      box(bounds, cell.isChecked());
    } else if (cell.text().isEmpty()) {
      text(cell.hint(), Shade.LINE, Look.font(0, SWT.ITALIC), bounds);
    } else {
      Shade shade = cell.mode() == Cell.Mode.DIALOG ? Shade.ACCENT : Shade.TEXT;
      text(
          cell.shown(),
          troubled ? Shade.ERROR : cell.isMuted() ? Shade.MUTED : shade,
          cell.isCode() ? Look.monospace() : plain,
          bounds);
    }
  }

  private void box(Rectangle bounds, boolean checked) {
    int x = bounds.x + INSET + 2;
    int y = bounds.y + bounds.height / 2 - 6;
    gc.setAntialias(SWT.ON);
    if (checked) {
      gc.setBackground(Shade.ACCENT.color());
      gc.fillRoundRectangle(x, y, 14, 14, 5, 5);
      gc.setForeground(Shade.SURFACE.color());
      gc.setLineWidth(2);
      gc.drawPolyline(new int[] {x + 3, y + 7, x + 6, y + 10, x + 11, y + 4});
      gc.setLineWidth(0);
    } else {
      gc.setForeground(Shade.LINE.color());
      gc.drawRoundRectangle(x, y, 13, 13, 5, 5);
    }
    gc.setAntialias(SWT.DEFAULT);
  }

  private void text(String whole, Shade shade, Font font, Rectangle bounds) {
    if (whole.isEmpty()) {
      return;
    }
    if (!font.equals(gc.getFont())) {
      gc.setFont(font);
    }
    gc.setForeground(shade.color());
    String line = whole.substring(0, Math.min(whole.length(), LONGEST_DRAWN)).replace('\n', '↵');
    int room = bounds.width - INSET - 4;
    Point extent = Extents.of(gc, line);
    for (int length = line.length(); extent.x > room && length > 0; ) {
      length = Math.max(0, Math.min(length - 1, length * room / extent.x));
      line = line.substring(0, length) + "…";
      extent = Extents.of(gc, line);
    }
    gc.drawString(line, bounds.x + INSET, bounds.y + (bounds.height - extent.y + 1) / 2, true);
  }

  private void fill(Shade shade, Rectangle bounds) {
    gc.setBackground(shade.color());
    gc.fillRectangle(bounds);
  }
}
