package io.millrace.studio.canvas;

import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.Role;
import io.millrace.model.job.Wire;
import io.millrace.studio.OpenJob;
import io.millrace.studio.RepositoryItem;
import io.millrace.studio.diagram.Edge;
import io.millrace.studio.diagram.Node;
import io.millrace.studio.diagram.Spot;
import io.millrace.studio.ui.Ui;
import java.nio.file.Path;
import java.util.Objects;
import org.eclipse.jface.util.LocalSelectionTransfer;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.swt.dnd.DND;
import org.eclipse.swt.dnd.DropTarget;
import org.eclipse.swt.dnd.DropTargetAdapter;
import org.eclipse.swt.dnd.DropTargetEvent;
import org.eclipse.swt.dnd.FileTransfer;
import org.eclipse.swt.graphics.Point;
import org.jspecify.annotations.Nullable;

/** Takes what is dropped on the canvas: from the Palette, the Repository or the desktop. */
public final class Drops extends DropTargetAdapter {
  private final JobCanvas canvas;
  private final Suggestions suggestions;

  Drops(JobCanvas canvas, OpenJob job) {
    this.canvas = canvas;
    suggestions = new Suggestions(canvas, job);
    DropTarget target = new DropTarget(canvas, DND.DROP_COPY | DND.DROP_DEFAULT);
    target.setTransfer(LocalSelectionTransfer.getTransfer(), FileTransfer.getInstance());
    target.addDropListener(this);
  }

  /** Whether an item of the Repository means something on the canvas. */
  public static boolean accepts(RepositoryItem item) {
    return !item.folder()
        && item.kind() != RepositoryItem.Kind.CONTEXT
        && item.kind() != RepositoryItem.Kind.ROUTINE;
  }

  @Override
  public void dragEnter(DropTargetEvent event) {
    event.detail = DND.DROP_COPY;
  }

  @Override
  public void dragOperationChanged(DropTargetEvent event) {
    event.detail = DND.DROP_COPY;
  }

  @Override
  public void dragOver(DropTargetEvent event) {
    event.detail = DND.DROP_COPY;
    mark(dragged() instanceof ComponentType type ? linkToSplit(type, spot(event)) : null);
  }

  @Override
  public void dragLeave(DropTargetEvent event) {
    mark(null);
  }

  @Override
  public void drop(DropTargetEvent event) {
    Object dropped =
        event.data instanceof String[] files && files.length > 0 ? Path.of(files[0]) : dragged();
    Spot spot = spot(event);
    // Later, because nothing can take the focus or open a menu while the drag holds the mouse.
    Ui.later(canvas, () -> take(dropped, spot));
  }

  private void take(@Nullable Object dropped, Spot spot) {
    canvas.forceFocus();
    if (dropped instanceof ComponentType type) {
      canvas.designer().add(type, spot, linkToSplit(type, spot));
    } else if (dropped instanceof RepositoryItem item) {
      suggestions.offer(item, spot);
    } else if (dropped instanceof Path file) {
      suggestions.offerFile(file, spot);
    }
  }

  private static @Nullable Object dragged() {
    return LocalSelectionTransfer.getTransfer().getSelection()
            instanceof IStructuredSelection selection
        ? selection.getFirstElement()
        : null;
  }

  private @Nullable Edge linkToSplit(ComponentType type, Spot spot) {
    Edge edge = canvas.scene().edgeAt(spot, Node.SIZE / 3);
    return edge != null && edge.kind() == Wire.Type.ROW && type.role() == Role.TRANSFORM
        ? edge
        : null;
  }

  private void mark(@Nullable Edge edge) {
    if (!Objects.equals(edge, canvas.feedback().splitting)) {
      canvas.feedback().splitting = edge;
      canvas.redraw();
    }
  }

  private Spot spot(DropTargetEvent event) {
    Point point = canvas.toControl(event.x, event.y);
    return canvas.viewport().toDiagram(point.x, point.y);
  }
}
