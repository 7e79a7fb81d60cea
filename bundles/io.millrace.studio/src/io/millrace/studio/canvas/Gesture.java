package io.millrace.studio.canvas;

import io.millrace.studio.diagram.Spot;

/** What the mouse is doing between a press and the release that ends it. */
interface Gesture {
  /** {@code keys} is the event's state mask. */
  void move(Spot to, int keys);

  void finish(Spot at);

  /** Puts back what {@link #move} changed. */
  default void cancel() {}
}
