package io.millrace.studio.canvas;

import io.millrace.studio.diagram.Diagram;
import io.millrace.studio.diagram.Edge;
import io.millrace.studio.diagram.Item;
import io.millrace.studio.diagram.LinkRules;
import io.millrace.studio.diagram.Node;
import io.millrace.studio.diagram.Spot;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Rectangle;
import org.jspecify.annotations.Nullable;

/** Drags the selection. It snaps to the grid and into line with neighbours, unless Alt is down. */
final class MoveGesture implements Gesture {
  private static final int PULL_INTO_LINE = 10;

  private final JobCanvas canvas;
  private final Diagram before;
  private final Set<Item> items;
  private final Spot start;
  private final Spot anchor;
  private final List<Spot> others;

  /** {@code grabbed} is the item whose corner snaps. */
  MoveGesture(JobCanvas canvas, Item grabbed, Spot start) {
    this.canvas = canvas;
    this.start = start;
    before = canvas.diagram();
    items = Set.copyOf(canvas.selection());
    Rectangle bounds = canvas.scene().bounds(grabbed);
    boolean component = grabbed instanceof Item.Component;
    anchor =
        grabbed instanceof Item.Component named
            ? before.spot(named.id())
            : new Spot(bounds.x, bounds.y);
    others =
        before.nodes().values().stream()
            .filter(node -> component && !items.contains(node.item()))
            .map(node -> before.spot(node.id()))
            .toList();
  }

  @Override
  public void move(Spot to, int keys) {
    Spot wanted = anchor.plus(to.x() - start.x(), to.y() - start.y());
    Spot placed = (keys & SWT.ALT) != 0 ? wanted : wanted.inLineWith(others, PULL_INTO_LINE);
    canvas.rearrange(before.moved(items, placed.x() - anchor.x(), placed.y() - anchor.y()), items);
    Edge under = linkUnder(placed.plus(Node.SIZE / 2, Node.SIZE / 2));
    if (!Objects.equals(under, canvas.feedback().splitting)) {
      canvas.feedback().splitting = under;
      canvas.redraw();
    }
  }

  @Override
  public void finish(Spot at) {
    Edge into = canvas.feedback().splitting;
    if (into != null) {
      canvas.designer().insert(canvas.selectedIds().get(0), into);
    } else if (!canvas.diagram().equals(before)) {
      canvas.designer().keepArrangement();
    }
  }

  @Override
  public void cancel() {
    canvas.rearrange(before, items);
  }

  private @Nullable Edge linkUnder(Spot centre) {
    if (items.size() != 1 || !(items.iterator().next() instanceof Item.Component component)) {
      return null;
    }
    Edge edge = canvas.scene().edgeAt(centre, Node.SIZE / 3);
    return edge != null && LinkRules.fitsInto(before, before.node(component.id()), edge)
        ? edge
        : null;
  }
}
