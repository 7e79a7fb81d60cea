package io.millrace.studio.canvas;

import io.millrace.studio.diagram.Spot;
import java.awt.geom.Line2D;
import java.util.List;
import org.eclipse.swt.graphics.Rectangle;

/** The cubic curve that a link follows. */
record Curve(Spot from, Spot fromPull, Spot toPull, Spot to) {
  private static final int SEGMENTS = 24;
  private static final int LEAST_PULL = 40;

  /** Leaves and arrives heading right. */
  static Curve across(Spot from, Spot to) {
    int gap = to.x() - from.x();
    int pull = gap > 0 && from.y() == to.y() ? gap / 2 : Math.max(LEAST_PULL, Math.abs(gap) / 2);
    return new Curve(from, from.plus(pull, 0), to.plus(-pull, 0), to);
  }

  /** Leaves and arrives heading down, or up. */
  static Curve along(Spot from, Spot to) {
    int pull = (to.y() - from.y()) / 2;
    return new Curve(from, from.plus(0, pull), to.plus(0, -pull), to);
  }

  /** The point so far along, from 0 to 1. */
  Spot at(double part) {
    return new Spot(
        blend(part, from.x(), fromPull.x(), toPull.x(), to.x()),
        blend(part, from.y(), fromPull.y(), toPull.y(), to.y()));
  }

  Rectangle bounds() {
    Rectangle bounds = new Rectangle(from.x(), from.y(), 1, 1);
    for (Spot spot : List.of(fromPull, toPull, to)) {
      bounds.add(new Rectangle(spot.x(), spot.y(), 1, 1));
    }
    return bounds;
  }

  double distance(Spot spot) {
    double least = Double.MAX_VALUE;
    Spot start = from;
    for (int segment = 1; segment <= SEGMENTS; segment++) {
      Spot end = at(segment / (double) SEGMENTS);
      least =
          Math.min(
              least, Line2D.ptSegDist(start.x(), start.y(), end.x(), end.y(), spot.x(), spot.y()));
      start = end;
    }
    return least;
  }

  private static int blend(double part, int first, int second, int third, int fourth) {
    double rest = 1 - part;
    return (int)
        Math.round(
            rest * rest * (rest * first + 3 * part * second)
                + part * part * (3 * rest * third + part * fourth));
  }
}
