package io.millrace.studio.canvas;

import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.model.job.Wire;
import io.millrace.studio.diagram.Edge;
import io.millrace.studio.diagram.Item;
import io.millrace.studio.diagram.LinkRules;
import io.millrace.studio.diagram.Node;
import io.millrace.studio.diagram.Spot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Event;
import org.jspecify.annotations.Nullable;

/** Turns the mouse's events into selections and gestures. */
final class Mouse {
  private static final int DRAG_THRESHOLD = 4;
  private static final int MIDDLE_BUTTON = 2;
  private static final int SCROLL_STEP = 16;

  /** A title of so many characters is not cut short. */
  private static final int ALWAYS_FITS = 16;

  private final JobCanvas canvas;
  private @Nullable Gesture gesture;

  /** Where the button went down, until the mouse has moved far enough for a drag. */
  private @Nullable Point pressed;

  private @Nullable Point panning;
  private @Nullable Spot lastClick;

  Mouse(JobCanvas canvas) {
    this.canvas = canvas;
    canvas.addListener(SWT.MouseDown, this::down);
    canvas.addListener(SWT.MouseMove, this::move);
    canvas.addListener(SWT.MouseEnter, this::move);
    canvas.addListener(SWT.MouseUp, this::up);
    canvas.addListener(SWT.MouseDoubleClick, this::doubleClick);
    canvas.addListener(SWT.MouseExit, event -> hover(null, null));
  }

  boolean isBusy() {
    return gesture != null;
  }

  /** Where the user last clicked on nothing, which is where a new component goes. */
  @Nullable Spot lastClick() {
    return lastClick;
  }

  /** Starts a link that follows the mouse until the next click. */
  void startLink(Wire.Type kind, Link source) {
    pressed = null;
    gesture = new LinkGesture(canvas, kind, source);
  }

  void cancel() {
    if (gesture != null) {
      gesture.cancel();
      end();
    }
  }

  private void down(Event event) {
    canvas.setFocus();
    Spot spot = spot(event);
    if (event.button == MIDDLE_BUTTON) {
      panning = new Point(event.x, event.y);
    } else if (event.button == 1 && gesture == null) {
      pressed = new Point(event.x, event.y);
      gesture = begin(spot, (event.stateMask & (SWT.MOD1 | SWT.SHIFT)) != 0);
    }
  }

  private @Nullable Gesture begin(Spot spot, boolean extending) {
    Scene scene = canvas.scene();
    Node near = scene.nodeNear(spot);
    Port port = near == null ? null : scene.portAt(near, spot);
    if (near != null && port != null) {
      return switch (port) {
        case ROW ->
            new LinkGesture(canvas, Wire.Type.ROW, LinkRules.nextOutput(scene.diagram(), near));
        case REJECT -> new LinkGesture(canvas, Wire.Type.ROW, new Link(near.id(), Output.REJECT));
        case TRIGGER -> new LinkGesture(canvas, Wire.Type.AFTER, new Link(near.id(), Output.MAIN));
      };
    }
    Item item = scene.itemAt(spot);
    lastClick = item == null ? spot : null;
    if (item == null) {
      List<Item> subjob = scene.subjobAt(spot).stream().<Item>map(Item.Component::new).toList();
      if (!extending || !subjob.isEmpty()) {
        canvas.select(subjob);
      }
      return subjob.isEmpty()
          ? new BandGesture(canvas, spot)
          : new MoveGesture(canvas, subjob.get(0), spot);
    }
    if (extending) {
      canvas.toggle(item);
    } else if (!canvas.isSelected(item)) {
      canvas.select(List.of(item));
    }
    if (item instanceof Edge || !canvas.isSelected(item)) {
      return null;
    }
    return item instanceof Item.NoteAt note && scene.isResizeGrip(note, spot)
        ? new ResizeGesture(canvas, note)
        : new MoveGesture(canvas, item, spot);
  }

  private void move(Event event) {
    if (panning != null) {
      canvas.viewport().scrollBy(panning.x - event.x, panning.y - event.y);
      panning = new Point(event.x, event.y);
    } else if (gesture == null) {
      explain(spot(event));
    } else if (pressed == null
        || Math.hypot(event.x - pressed.x, event.y - pressed.y) > DRAG_THRESHOLD) {
      pressed = null;
      hover(null, null);
      canvas.setToolTipText(null);
      Rectangle area = canvas.getClientArea();
      canvas.viewport().scrollBy(beyond(event.x, area.width), beyond(event.y, area.height));
      gesture.move(spot(event), event.stateMask);
    }
  }

  private static int beyond(int position, int length) {
    return position < 0 ? -SCROLL_STEP : position > length ? SCROLL_STEP : 0;
  }

  private void up(Event event) {
    panning = null;
    if (event.button != 1 || gesture == null) {
      return;
    }
    Gesture ended = gesture;
    gesture = null;
    if (pressed == null) {
      ended.finish(spot(event));
    } else if ((event.stateMask & (SWT.MOD1 | SWT.SHIFT)) == 0) {
      Item clicked = canvas.scene().itemAt(spot(event));
      if (clicked != null) {
        canvas.select(List.of(clicked));
      }
    }
    end();
  }

  private void end() {
    gesture = null;
    canvas.feedback().clearGesture();
    canvas.gestureEnded();
  }

  private void doubleClick(Event event) {
    if (event.button != 1) {
      return;
    }
    cancel();
    Spot spot = spot(event);
    Item item = canvas.scene().itemAt(spot);
    if (item == null) {
      canvas.quickAdd(spot, "");
    } else {
      canvas.open(item);
    }
  }

  private void explain(Spot spot) {
    Node near = canvas.scene().nodeNear(spot);
    Port port = near == null ? null : canvas.scene().portAt(near, spot);
    hover(near == null ? null : near.id(), port);
    Node under = canvas.scene().nodeAt(spot);
    String tip = port != null ? port.hint() : under == null ? null : tip(under);
    if (!Objects.equals(tip, canvas.getToolTipText())) {
      canvas.setToolTipText(tip);
    }
    canvas.setCursor(port == null ? null : canvas.getDisplay().getSystemCursor(SWT.CURSOR_CROSS));
  }

  /** What the drawing does not say. Without any of that there is no tip, as it hides the ports. */
  private @Nullable String tip(Node node) {
    List<String> lines = new ArrayList<>();
    if (!node.title().equals(node.id()) || node.title().length() > ALWAYS_FITS) {
      lines.add(node.title().equals(node.id()) ? node.id() : node.title() + " (" + node.id() + ")");
    }
    if (!node.runs()) {
      lines.add(
          node.active() ? "Left out, as it depends on a deactivated component" : "Deactivated");
    }
    if (node.condition() != null) {
      lines.add("Runs if " + node.condition());
    }
    canvas.problems(node).forEach(problem -> lines.add("• " + problem));
    // A lone ampersand would be taken for a mnemonic.
    return lines.isEmpty() ? null : String.join("\n", lines).replace("&", "&&");
  }

  private void hover(@Nullable String id, @Nullable Port port) {
    Feedback feedback = canvas.feedback();
    if (!Objects.equals(id, feedback.hovered) || port != feedback.port) {
      Stream.of(id, feedback.hovered)
          .filter(Objects::nonNull)
          .map(Item.Component::new)
          .forEach(canvas::redraw);
      feedback.hovered = id;
      feedback.port = port;
    }
  }

  private Spot spot(Event event) {
    return canvas.viewport().toDiagram(event.x, event.y);
  }
}
