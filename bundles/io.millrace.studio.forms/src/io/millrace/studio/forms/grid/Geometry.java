package io.millrace.studio.forms.grid;

import io.millrace.studio.ui.Look;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.ScrollBar;

/** Where a grid's rows and columns lie, at its size and scroll position. */
final class Geometry {
  private static final int CELL_PADDING = 16;
  private static final int NARROWEST = 30;

  final int rowHeight;
  private final int charWidth;
  private final Canvas canvas;
  private final Map<Integer, Integer> dragged = new HashMap<>();

  /** The left edge of each column, and then the right edge of the last, before scrolling. */
  private int[] edges = {0};

  Geometry(Canvas canvas) {
    this.canvas = canvas;
    canvas.getHorizontalBar().setVisible(false);
    canvas.getVerticalBar().setVisible(false);
    GC gc = new GC(canvas);
    gc.setFont(Look.font(0, SWT.NORMAL));
    rowHeight = gc.getFontMetrics().getHeight() + 8;
    charWidth = gc.stringExtent("n").x;
    gc.dispose();
  }

  /** Shares out the width, and sets the scroll bars. */
  void arrange(List<Sheet.Heading> headings, int rows, boolean numbered) {
    Rectangle area = canvas.getClientArea();
    edges = new int[headings.size() + 1];
    edges[0] = numbered ? Math.max(2, String.valueOf(rows).length()) * charWidth + CELL_PADDING : 0;
    int spare = area.width - edges[0];
    int weights = 0;
    for (int column = 0; column < headings.size(); column++) {
      spare -= least(headings, column);
      weights += dragged.containsKey(column) ? 0 : headings.get(column).weight();
    }
    for (int column = 0; column < headings.size(); column++) {
      int weight = dragged.containsKey(column) ? 0 : headings.get(column).weight();
      int share = weight == 0 ? 0 : Math.max(0, spare) * weight / weights;
      spare -= share;
      weights -= weight;
      edges[column + 1] = edges[column] + least(headings, column) + share;
    }
    scroll(canvas.getHorizontalBar(), edges[headings.size()], area.width);
    scroll(canvas.getVerticalBar(), rows * rowHeight, area.height - rowHeight);
  }

  void resize(int column, int right) {
    dragged.put(column, Math.max(NARROWEST, right - left(column)));
  }

  int columns() {
    return edges.length - 1;
  }

  /** The width of the row numbers, which do not scroll sideways. */
  int gutter() {
    return edges[0];
  }

  int left(int column) {
    return edges[column] - canvas.getHorizontalBar().getSelection();
  }

  int top(int row) {
    return (row + 1) * rowHeight - canvas.getVerticalBar().getSelection();
  }

  Rectangle bounds(int row, int column) {
    return new Rectangle(left(column), top(row), edges[column + 1] - edges[column], rowHeight);
  }

  /** The row at a height, whether or not it exists; -1 in the header. */
  int rowAt(int y) {
    return y < rowHeight ? -1 : (y - top(0)) / rowHeight;
  }

  /** The column at a place; -1 among the row numbers, and the last one beyond the end. */
  int columnAt(int x) {
    int column = -1;
    while (x >= gutter() && column + 1 < columns() && left(column + 1) <= x) {
      column++;
    }
    return column;
  }

  void reveal(int row, int column) {
    Rectangle cell = bounds(row, column);
    Rectangle area = canvas.getClientArea();
    shift(canvas.getVerticalBar(), cell.y - rowHeight, cell.y + cell.height - area.height);
    shift(canvas.getHorizontalBar(), cell.x - gutter(), cell.x + cell.width - area.width);
  }

  private int least(List<Sheet.Heading> headings, int column) {
    return dragged.getOrDefault(column, headings.get(column).width() * charWidth + CELL_PADDING);
  }

  private void scroll(ScrollBar bar, int whole, int shown) {
    // GTK warns of a bar that is shorter than its own slider.
    Point size = canvas.getSize();
    boolean needed = whole > shown && Math.min(size.x, size.y) > 2 * rowHeight;
    int page = Math.max(1, shown);
    bar.setValues(needed ? bar.getSelection() : 0, 0, Math.max(whole, page), page, rowHeight, page);
    bar.setVisible(needed);
  }

  private static void shift(ScrollBar bar, int beforeStart, int afterEnd) {
    bar.setSelection(bar.getSelection() + Math.min(beforeStart, Math.max(0, afterEnd)));
  }
}
