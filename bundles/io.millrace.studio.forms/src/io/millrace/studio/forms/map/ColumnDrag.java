package io.millrace.studio.forms.map;

import io.millrace.api.expression.Reference;
import io.millrace.studio.forms.grid.Grid;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.jspecify.annotations.Nullable;

/** Drags the selected columns of one table onto another. */
final class ColumnDrag {
  private static final int THRESHOLD = 8;

  private final MapTable source;
  private final List<MapTable> tables;
  private final Lines lines;
  private @Nullable Point pressed;
  private boolean dragging;

  /** {@code tables} has all of them, in the order in which they are computed. */
  ColumnDrag(MapTable source, List<MapTable> tables, Lines lines) {
    this.source = source;
    this.tables = tables;
    this.lines = lines;
  }

  void listen() {
    Grid grid = source.grid;
    grid.addListener(
        SWT.MouseDown,
        event ->
            pressed =
                event.button == 1 && grid.rowAt(event.y) >= 0
                    ? grid.toDisplay(event.x, event.y)
                    : null);
    grid.addListener(SWT.MouseMove, event -> move(grid.toDisplay(event.x, event.y)));
    grid.addListener(SWT.MouseUp, event -> drop(grid.toDisplay(event.x, event.y)));
  }

  private void move(Point pointer) {
    if (pressed == null || source.grid.selection().isEmpty()) {
      return;
    }
    dragging |= Math.abs(pointer.x - pressed.x) + Math.abs(pointer.y - pressed.y) > THRESHOLD;
    if (dragging) {
      MapTable target = targetAt(pointer);
      int row = target == null ? -1 : rowAt(target, pointer);
      for (MapTable table : tables) {
        table.grid.mark(
            each -> table.equals(target) && each == (row < 0 ? table.sheet().size() : row));
      }
      source.grid.setCursor(source.grid.getDisplay().getSystemCursor(SWT.CURSOR_HAND));
      lines.showDrag(pressed, pointer);
    }
  }

  private void drop(Point pointer) {
    MapTable target = dragging ? targetAt(pointer) : null;
    pressed = null;
    dragging = false;
    tables.forEach(table -> table.grid.mark(row -> false));
    lines.showDrag(null, null);
    if (target != null) {
      List<Reference> columns =
          source.grid.selection().stream()
              .map(row -> new Reference(source.variable, source.sheet().names().get(row), 0, 0))
              .toList();
      target.sheet().drop(rowAt(target, pointer), columns);
    }
  }

  /** An expression reads only what comes before it, so only later tables take the columns. */
  private @Nullable MapTable targetAt(Point pointer) {
    for (MapTable table : tables.subList(tables.indexOf(source) + 1, tables.size())) {
      Composite pane = table.frame.getParent().getParent();
      if (contains(table.frame, pointer) && contains(pane, pointer)) {
        return table;
      }
    }
    MapTable last = tables.get(tables.size() - 1);
    return last.variable.isEmpty()
            && contains(last.frame.getParent(), pointer)
            && pointer.y > last.frame.toDisplay(0, 0).y
        ? last
        : null;
  }

  /** The row that one column would go into; -1 for new rows. */
  private int rowAt(MapTable target, Point pointer) {
    int row =
        contains(target.grid, pointer) ? target.grid.rowAt(target.grid.toControl(pointer).y) : -1;
    return row < target.sheet().size() && source.grid.selection().size() == 1 ? row : -1;
  }

  private static boolean contains(Control control, Point pointer) {
    Point size = control.getSize();
    return new Rectangle(0, 0, size.x, size.y).contains(control.toControl(pointer));
  }
}
