package io.millrace.studio.forms.map;

import io.millrace.api.expression.Reference;
import io.millrace.studio.ui.Shade;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.jspecify.annotations.Nullable;

/** Draws a line from each column that an expression reads to the row of that expression. */
final class Lines {
  private static final int JOIN_MARGIN = 22;

  private record Line(MapTable from, int fromRow, MapTable to, int toRow) {
    boolean isSelected() {
      return from.grid.isSelected(fromRow) || to.grid.isSelected(toRow);
    }
  }

  private final List<Composite> surfaces = new ArrayList<>();
  private List<Line> lines = List.of();
  private @Nullable Point dragStart;
  private @Nullable Point dragEnd;

  /** Has the lines show on a composite that lies behind or between the tables. */
  void drawOn(Composite surface) {
    surfaces.add(surface);
    surface.addPaintListener(event -> paint(surface, event.gc));
  }

  void connect(List<MapTable> tables) {
    Map<List<String>, Line> sources = new HashMap<>();
    for (MapTable table : tables) {
      List<String> names = table.sheet().names();
      for (int row = 0; row < names.size(); row++) {
        sources.put(List.of(table.variable, names.get(row)), new Line(table, row, table, row));
      }
    }
    lines = new ArrayList<>();
    for (MapTable table : tables) {
      for (int row = 0; row < table.sheet().size(); row++) {
        for (Reference read : Reference.findAll(table.sheet().expression(row))) {
          Line source = sources.get(List.of(read.variable(), read.member()));
          if (source != null && !source.from().equals(table)) {
            lines.add(new Line(source.from(), source.fromRow(), table, row));
          }
        }
      }
    }
    redraw();
  }

  /** Shows a drag between two places on the screen, or with nulls, its end. */
  void showDrag(@Nullable Point start, @Nullable Point end) {
    dragStart = start;
    dragEnd = end;
    redraw();
  }

  void redraw() {
    surfaces.forEach(Control::redraw);
  }

  private void paint(Composite surface, GC gc) {
    Point origin = surface.toDisplay(0, 0);
    Map<MapTable, Rectangle> places = new HashMap<>();
    Function<MapTable, Rectangle> place =
        table ->
            places.computeIfAbsent(
                table, own -> surface.getDisplay().map(own.frame, surface, own.grid.getBounds()));
    gc.setAntialias(SWT.ON);
    Set<List<Integer>> drawn = new HashSet<>();
    for (boolean selected : new boolean[] {false, true}) {
      for (Line line : lines) {
        if (line.from().grid.isDisposed()
            || line.to().grid.isDisposed()
            || line.isSelected() != selected) {
          continue;
        }
        Rectangle from = place.apply(line.from());
        Rectangle to = place.apply(line.to());
        boolean join = from.x == to.x;
        Point start =
            new Point(
                join ? from.x : from.x + from.width, line.from().heightOf(line.fromRow(), from.y));
        Point end = new Point(to.x, line.to().heightOf(line.toRow(), to.y));
        // Rows that are scrolled out of their tables share their ends, and need one line only.
        if (drawn.add(List.of(start.x, start.y, end.x, end.y)) || selected) {
          curve(
              gc,
              start,
              end,
              selected ? Shade.ACCENT : join ? Shade.VIOLET : Shade.LINE,
              selected ? 2 : 1);
        }
      }
    }
    if (dragStart != null && dragEnd != null) {
      curve(
          gc,
          new Point(dragStart.x - origin.x, dragStart.y - origin.y),
          new Point(dragEnd.x - origin.x, dragEnd.y - origin.y),
          Shade.ACCENT,
          2);
    }
  }

  private static void curve(GC gc, Point start, Point end, Shade shade, int width) {
    float bend = start.x == end.x ? -JOIN_MARGIN : (end.x - start.x) * 0.45f;
    org.eclipse.swt.graphics.Path path = new org.eclipse.swt.graphics.Path(gc.getDevice());
    path.moveTo(start.x, start.y);
    path.cubicTo(start.x + bend, start.y, end.x - 6 - Math.abs(bend), end.y, end.x - 6, end.y);
    gc.setForeground(shade.color());
    gc.setBackground(shade.color());
    gc.setLineWidth(width);
    gc.drawPath(path);
    path.dispose();
    gc.fillOval(start.x - 3, start.y - 3, 7, 7);
    gc.fillPolygon(new int[] {end.x - 8, end.y - 4, end.x, end.y, end.x - 8, end.y + 5});
  }
}
