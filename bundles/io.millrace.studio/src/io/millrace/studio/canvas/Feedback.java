package io.millrace.studio.canvas;

import io.millrace.studio.diagram.Edge;
import org.eclipse.swt.graphics.Rectangle;
import org.jspecify.annotations.Nullable;

/** What the canvas shows of a gesture under way. */
final class Feedback {
  /** The component whose ports show. */
  @Nullable String hovered;

  @Nullable Port port;
  @Nullable Rectangle band;

  /** The link that is being drawn. */
  @Nullable Curve line;

  /** The component that it would end at. */
  @Nullable String target;

  /** What the link would be, or why it cannot be. */
  String hint = "";

  boolean refused;

  /** The link that a drop would insert a component into. */
  @Nullable Edge splitting;

  void clearGesture() {
    band = null;
    line = null;
    target = null;
    hint = "";
    refused = false;
    splitting = null;
  }
}
