package io.millrace.studio.canvas;

import io.millrace.studio.diagram.Node;
import io.millrace.studio.diagram.Spot;
import java.util.List;
import org.eclipse.swt.graphics.Rectangle;

/** Leads a trigger around the components that lie in its way. */
final class Detour {
  private static final int[] REACHES = {96, 160, 256, 400};
  private static final int GAP = 3;
  private static final int STEP = 12;

  private Detour() {}

  /**
   * Returns the direct curve if it is clear, or if no bow to the left, above or to the right is.
   *
   * @param lane how far along a component's side the link meets it
   */
  static Curve around(List<Rectangle> obstacles, Curve direct, Spot from, Spot to, int lane) {
    if (isClear(direct, obstacles)) {
      return direct;
    }
    for (int reach : REACHES) {
      for (Curve bow :
          List.of(
              bow(from.plus(-GAP, lane), to.plus(-GAP, lane), -reach, 0),
              bow(from.plus(lane, -GAP), to.plus(lane, -GAP), 0, -reach / 2),
              bow(from.plus(Node.SIZE + GAP, lane), to.plus(Node.SIZE + GAP, lane), reach, 0))) {
        if (isClear(bow, obstacles)) {
          return bow;
        }
      }
    }
    return direct;
  }

  private static Curve bow(Spot from, Spot to, int right, int down) {
    return new Curve(from, from.plus(right, down), to.plus(right, down), to);
  }

  private static boolean isClear(Curve curve, List<Rectangle> obstacles) {
    Rectangle bounds = curve.bounds();
    List<Rectangle> near = obstacles.stream().filter(bounds::intersects).toList();
    int steps = near.isEmpty() ? 0 : (bounds.width + bounds.height) / STEP;
    for (int step = 1; step < steps; step++) {
      Spot spot = curve.at(step / (double) steps);
      for (Rectangle obstacle : near) {
        if (obstacle.contains(spot.x(), spot.y())) {
          return false;
        }
      }
    }
    return true;
  }
}
