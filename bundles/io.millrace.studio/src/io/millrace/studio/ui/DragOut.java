package io.millrace.studio.ui;

import java.util.function.Function;
import java.util.function.Predicate;
import org.eclipse.jface.util.LocalSelectionTransfer;
import org.eclipse.jface.viewers.StructuredViewer;
import org.eclipse.swt.dnd.DND;
import org.eclipse.swt.dnd.DragSourceAdapter;
import org.eclipse.swt.dnd.DragSourceEvent;
import org.eclipse.swt.dnd.Transfer;
import org.eclipse.swt.graphics.Image;

/** Lets a viewer's selected element be dragged onto the canvas. */
public final class DragOut extends DragSourceAdapter {
  private final StructuredViewer viewer;
  private final Predicate<Object> draggable;

  private final Function<Object, Image> picture;

  private DragOut(
      StructuredViewer viewer, Predicate<Object> draggable, Function<Object, Image> picture) {
    this.picture = picture;
    this.viewer = viewer;
    this.draggable = draggable;
  }

  /** {@code picture} gives what follows the mouse. */
  public static void enable(
      StructuredViewer viewer, Predicate<Object> draggable, Function<Object, Image> picture) {
    viewer.addDragSupport(
        DND.DROP_COPY,
        new Transfer[] {LocalSelectionTransfer.getTransfer()},
        new DragOut(viewer, draggable, picture));
  }

  @Override
  public void dragStart(DragSourceEvent event) {
    Object element = viewer.getStructuredSelection().getFirstElement();
    event.doit = element != null && draggable.test(element);
    LocalSelectionTransfer.getTransfer().setSelection(event.doit ? viewer.getSelection() : null);
    if (event.doit) {
      event.image = picture.apply(element);
    }
  }

  @Override
  public void dragFinished(DragSourceEvent event) {
    LocalSelectionTransfer.getTransfer().setSelection(null);
  }
}
