package io.millrace.studio.canvas;

import io.millrace.studio.diagram.Item;
import io.millrace.studio.diagram.Note;
import io.millrace.studio.diagram.Spot;
import java.util.Set;

/** Drags the corner of a note. */
final class ResizeGesture implements Gesture {
  private static final int LEAST = 40;

  private final JobCanvas canvas;
  private final Item.NoteAt item;
  private final Note before;

  ResizeGesture(JobCanvas canvas, Item.NoteAt item) {
    this.canvas = canvas;
    this.item = item;
    before = canvas.diagram().notes().get(item.index());
  }

  @Override
  public void move(Spot to, int keys) {
    Spot size = to.plus(-before.at().x(), -before.at().y()).snapped();
    show(
        new Note(
            before.text(), before.at(), Math.max(2 * LEAST, size.x()), Math.max(LEAST, size.y())));
  }

  @Override
  public void finish(Spot at) {
    canvas.designer().keepArrangement();
  }

  @Override
  public void cancel() {
    show(before);
  }

  private void show(Note note) {
    canvas.rearrange(canvas.diagram().withNote(item.index(), note), Set.of(item));
  }
}
