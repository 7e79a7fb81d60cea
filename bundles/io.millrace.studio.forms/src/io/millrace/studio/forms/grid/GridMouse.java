package io.millrace.studio.forms.grid;

import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Event;
import org.jspecify.annotations.Nullable;

/** What the mouse does in a grid. */
final class GridMouse {
  private static final int GRIP = 4;
  private static final int LONG_TEXT = 24;

  private final Grid grid;
  private @Nullable Point pressed;
  private int resizing = -1;

  GridMouse(Grid grid) {
    this.grid = grid;
  }

  void listen() {
    grid.addListener(SWT.MouseDown, this::down);
    grid.addListener(SWT.MouseMove, this::move);
    grid.addListener(SWT.MouseUp, this::up);
    grid.addListener(SWT.MouseHover, event -> grid.setToolTipText(tip(event)));
  }

  private void down(Event event) {
    if (!grid.finishEditing()) {
      return;
    }
    resizing = edgeAt(event);
    int row = grid.rowAt(event.y);
    int keys = event.stateMask & SWT.MODIFIER_MASK;
    // A press on a selected row keeps the selection, so that it can be dragged or deleted.
    if (row >= 0 && (keys != 0 || !grid.isSelected(row))) {
      grid.select(row, grid.geometry().columnAt(event.x), keys);
    }
    pressed = row >= 0 && event.button == 1 && keys == 0 ? new Point(event.x, event.y) : null;
    grid.forceFocus();
  }

  private void move(Event event) {
    if (resizing >= 0) {
      grid.geometry().resize(resizing, event.x);
      grid.arrange();
    } else if ((event.stateMask & SWT.BUTTON_MASK) == 0) {
      grid.setCursor(edgeAt(event) < 0 ? null : event.display.getSystemCursor(SWT.CURSOR_SIZEWE));
    }
  }

  private void up(Event event) {
    Point start = pressed;
    pressed = null;
    resizing = -1;
    if (start == null || Math.abs(start.x - event.x) + Math.abs(start.y - event.y) > 2 * GRIP) {
      return;
    }
    int column = grid.geometry().columnAt(start.x);
    grid.select(grid.rowAt(start.y), column, SWT.NONE);
    if (column >= 0) {
      Rectangle cell = grid.cellBounds(grid.row(), column);
      grid.activate(start.x > cell.x + cell.width - GridPainter.ARROW);
    }
  }

  private int edgeAt(Event event) {
    Geometry geometry = grid.geometry();
    int column = geometry.columnAt(event.x - GRIP);
    return event.y < geometry.rowHeight
            && column >= 0
            && Math.abs(geometry.left(column + 1) - event.x) <= GRIP
        ? column
        : -1;
  }

  private @Nullable String tip(Event event) {
    int row = grid.rowAt(event.y);
    int column = grid.geometry().columnAt(event.x);
    if (row < 0 || column < 0) {
      return null;
    }
    Cell cell = grid.sheet().cell(row, column);
    String whole = cell.shown().length() > LONG_TEXT ? cell.shown() : "";
    String tip = cell.problems().isEmpty() ? whole : String.join("\n", cell.problems());
    return tip.isEmpty() ? null : tip.replace("&", "&&");
  }
}
