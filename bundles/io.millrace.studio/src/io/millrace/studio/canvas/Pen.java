package io.millrace.studio.canvas;

import io.millrace.studio.diagram.Spot;
import io.millrace.studio.ui.Shade;
import java.util.List;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Path;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.jspecify.annotations.Nullable;

/** The few shapes that the canvas is drawn with. */
record Pen(GC gc) {
  private static final int ARROW = 8;
  private static final int PLATE_ARC = 16;

  record Line(String text, Font font, Shade shade) {}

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
  void centred(String text, Spot top, int maxWidth, Font font, Shade shade) {
    gc.setFont(font);
    gc.setForeground(shade.color());
    String shown = text;
    int width = gc.stringExtent(shown).x;
    for (int length = text.length() * maxWidth / Math.max(1, width);
        width > maxWidth && length > 1;
        length--) {
      shown = text.substring(0, length - 1) + "…";
      width = gc.stringExtent(shown).x;
    }
    gc.drawString(shown, top.x() - width / 2, top.y(), true);
  }

  /** A rounded label around its centre. */
  void pill(String text, Spot centre, Font font, Shade shade) {
    plate(List.of(new Line(text, font, shade)), centre);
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
      Line line = lines.get(index);
      centred(line.text(), new Spot(centre.x(), top), width, line.font(), line.shade());
      top += sizes.get(index).y;
    }
  }

  private Point size(Line line) {
    gc.setFont(line.font());
    return gc.stringExtent(line.text());
  }
}
