package io.millrace.studio.canvas;

import io.millrace.studio.diagram.Item;
import io.millrace.studio.diagram.Spot;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.swt.graphics.Rectangle;

/** Adds to the selection what a dragged rectangle touches. */
final class BandGesture implements Gesture {
  private final JobCanvas canvas;
  private final Spot start;

  BandGesture(JobCanvas canvas, Spot start) {
    this.canvas = canvas;
    this.start = start;
  }

  @Override
  public void move(Spot to, int keys) {
    canvas.feedback().band = band(to);
    canvas.redraw();
  }

  @Override
  public void finish(Spot at) {
    List<Item> items = new ArrayList<>(canvas.selection());
    items.addAll(canvas.scene().itemsIn(band(at)));
    canvas.select(items);
  }

  private Rectangle band(Spot to) {
    return new Rectangle(start.x(), start.y(), 1, 1).union(new Rectangle(to.x(), to.y(), 1, 1));
  }
}
