package io.millrace.studio.canvas;

import io.millrace.studio.diagram.Spot;
import io.millrace.studio.ui.Extents;
import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.Shade;
import io.millrace.studio.ui.Ui;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Path;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.graphics.TextLayout;
import org.eclipse.swt.graphics.Transform;
import org.jspecify.annotations.Nullable;

/**
 * The few shapes that the canvas is drawn with, in the diagram's coordinates. Text is drawn in a
 * zoomed font and not through the transform, which would space its letters unevenly.
 */
record Pen(GC gc, Viewport viewport, Transform transform) {
  private static final int ARROW = 8;
  private static final int PLATE_ARC = 16;

  /** Text in a size and style of {@link Look#font}. */
  record Line(String text, int points, int style, Shade shade) {
    static Line small(String text, Shade shade) {
      return new Line(text, -2, SWT.NORMAL, shade);
    }
  }

  void box(Rectangle area, int arc, Shade fill, Shade outline) {
    gc.setBackground(fill.color());
    gc.fillRoundRectangle(area.x, area.y, area.width, area.height, arc, arc);
    outline(area, arc, outline, 1);
  }

  void outline(Rectangle area, int arc, Shade shade, int width) {
    gc.setForeground(shade.color());
    gc.setLineWidth(width);
    gc.drawRoundRectangle(area.x, area.y, area.width, area.height, arc, arc);
  }

  void disc(Spot centre, int radius, Shade shade) {
    gc.setBackground(shade.color());
    gc.fillOval(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius);
  }

  void arrow(Curve curve, Shade shade, int width, int @Nullable [] dashes) {
    Spot tip = curve.to();
    int dx = Integer.signum(tip.x() - curve.toPull().x());
    int dy = Integer.signum(tip.y() - curve.toPull().y());
    Spot base = tip.plus(-dx * ARROW, -dy * ARROW);
    gc.setForeground(shade.color());
    gc.setBackground(shade.color());
    gc.setLineWidth(width);
    gc.setLineDash(dashes);
    Path path = new Path(gc.getDevice());
    path.moveTo(curve.from().x(), curve.from().y());
    path.cubicTo(
        curve.fromPull().x(),
        curve.fromPull().y(),
        curve.toPull().x(),
        curve.toPull().y(),
        base.x(),
        base.y());
    gc.drawPath(path);
    path.dispose();
    gc.setLineDash(null);
    int wing = ARROW / 2 + 1;
    gc.fillPolygon(
        new int[] {
          tip.x(),
          tip.y(),
          base.x() - dy * wing,
          base.y() - dx * wing,
          base.x() + dy * wing,
          base.y() + dx * wing
        });
  }

  /** A line of text below {@code top} and centred on it, cut short if it is too wide. */
  void centred(Line line, Spot top, int maxWidth) {
    String shown = line.text();
    int room = (int) Math.ceil(maxWidth * viewport.zoom());
    int width = pixels(line, shown).x;
    for (int length = shown.length() * room / Math.max(1, width);
        width > room && length > 1;
        length--) {
      shown = line.text().substring(0, length - 1) + "…";
      width = pixels(line, shown).x;
    }
    Point at = viewport.toCanvas(top);
    gc.setForeground(line.shade().color());
    gc.setTransform(null);
    gc.drawString(shown, at.x - width / 2, at.y, true);
    gc.setTransform(transform);
  }

  /** Lines of text on a rounded plate around its centre. */
  void plate(List<Line> lines, Spot centre) {
    List<Point> sizes = lines.stream().map(this::size).toList();
    int width = sizes.stream().mapToInt(size -> size.x).max().orElseThrow();
    int height = sizes.stream().mapToInt(size -> size.y).sum();
    int top = centre.y() - height / 2;
    box(
        new Rectangle(centre.x() - width / 2 - 7, top - 2, width + 14, height + 3),
        PLATE_ARC,
        Shade.SURFACE,
        Shade.FRAME_BORDER);
    for (int index = 0; index < lines.size(); index++) {
      centred(lines.get(index), new Spot(centre.x(), top), width);
      top += sizes.get(index).y;
    }
  }

  /** Text wrapped into an area, with an ellipsis where the area ends first. */
  void paragraph(Line line, Rectangle area) {
    Rectangle room = viewport.toCanvas(area);
    TextLayout layout = new TextLayout(gc.getDevice());
    layout.setFont(font(line));
    layout.setWidth(Math.max(1, room.width));
    layout.setText(line.text());
    Ui.cutShort(layout, room.height);
    gc.setForeground(line.shade().color());
    gc.setTransform(null);
    layout.draw(gc, room.x, room.y);
    gc.setTransform(transform);
    layout.dispose();
  }

  private Point size(Line line) {
    Point pixels = pixels(line, line.text());
    return new Point(
        (int) Math.ceil(pixels.x / viewport.zoom()), (int) Math.ceil(pixels.y / viewport.zoom()));
  }

  private Point pixels(Line line, String text) {
    gc.setFont(font(line));
    return Extents.of(gc, text);
  }

  private Font font(Line line) {
    return Look.font(line.points(), line.style(), viewport.zoom());
  }
}
