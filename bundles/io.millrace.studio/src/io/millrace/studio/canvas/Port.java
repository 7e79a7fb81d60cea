package io.millrace.studio.canvas;

import static io.millrace.studio.diagram.Node.SIZE;

import io.millrace.studio.diagram.Node;
import io.millrace.studio.diagram.Spot;
import io.millrace.studio.ui.Shade;

/** A handle beside a component, from which a link is dragged. */
public enum Port {
  ROW(SIZE + 9, SIZE / 2, Shade.ACCENT, "Drag to send rows to another component"),
  REJECT(SIZE + 9, SIZE - 5, Shade.ERROR, "Drag to send the rejected rows to another component"),
  TRIGGER(
      SIZE / 2,
      Scene.NODE_HEIGHT + 6,
      Shade.SUCCESS,
      "Drag to start another subjob after this one");

  static final int RADIUS = 6;

  private final int dx;
  private final int dy;
  private final Shade shade;
  private final String hint;

  Port(int dx, int dy, Shade shade, String hint) {
    this.dx = dx;
    this.dy = dy;
    this.shade = shade;
    this.hint = hint;
  }

  /** The port's centre, for a component at this spot. */
  public Spot of(Spot node) {
    return node.plus(dx, dy);
  }

  boolean existsOn(Node node) {
    return switch (this) {
      case ROW -> !node.regularOutputs().isEmpty();
      case REJECT -> node.hasRejects();
      case TRIGGER -> true;
    };
  }

  Shade shade() {
    return shade;
  }

  String hint() {
    return hint;
  }
}
