package io.millrace.studio.canvas;

import io.millrace.studio.diagram.Item;
import io.millrace.studio.diagram.Node;
import io.millrace.studio.diagram.Spot;
import java.util.List;
import java.util.Set;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;
import org.jspecify.annotations.Nullable;

/** The canvas's own keys. Those that work in every view are the workbench's key bindings. */
final class Keys {
  static final String HELP =
      """
      A letter: add a component by name
      Tab, Shift+Tab: select the next or the previous component
      Ctrl+Right: add the next component to the selection
      Ctrl+L: link the selected components, in that order
      Enter: open the component, or preview the link
      F2: rename
      Arrows: move, and further with Shift
      Ctrl+D: deactivate or activate
      Ctrl and +, -, 0, 9: zoom in, out, to 100%, to fit
      F6, Shift+F6: run, kill""";

  private static final int LONG_STEP = 6;

  private final JobCanvas canvas;

  Keys(JobCanvas canvas) {
    this.canvas = canvas;
    canvas.addListener(SWT.KeyDown, this::pressed);
    canvas.addListener(SWT.Traverse, this::traverse);
  }

  private void pressed(Event event) {
    int modifiers = event.stateMask & SWT.MODIFIER_MASK;
    event.doit = false;
    if (modifiers == SWT.MOD1) {
      shortcut(event);
      return;
    }
    int step = Spot.GRID * (modifiers == SWT.SHIFT ? LONG_STEP : 1);
    switch (event.keyCode) {
      case SWT.ARROW_LEFT -> nudge(-step, 0);
      case SWT.ARROW_RIGHT -> nudge(step, 0);
      case SWT.ARROW_UP -> nudge(0, -step);
      case SWT.ARROW_DOWN -> nudge(0, step);
      case SWT.DEL, SWT.BS -> canvas.designer().delete();
      case SWT.F2 -> canvas.onlySelected().ifPresent(canvas::editInPlace);
      case SWT.CR, SWT.KEYPAD_CR -> canvas.onlySelected().ifPresent(canvas::open);
      case SWT.ESC -> canvas.escape();
      default -> {
        if (Character.isLetter(event.character) && (modifiers & ~SWT.SHIFT) == 0) {
          canvas.quickAdd(canvas.freeSpot(), String.valueOf(event.character));
        } else {
          event.doit = true;
        }
      }
    }
  }

  private void shortcut(Event event) {
    switch (event.keyCode) {
      case '=', '+', SWT.KEYPAD_ADD -> canvas.viewport().zoomIn();
      case '-', SWT.KEYPAD_SUBTRACT -> canvas.viewport().zoomOut();
      case '0' -> canvas.viewport().setZoom(1);
      case '9' -> canvas.viewport().fit();
      case 'l' -> canvas.designer().linkSelection();
      case 'd' -> canvas.designer().toggleActive();
      case SWT.ARROW_RIGHT, SWT.ARROW_DOWN -> extend();
      default -> event.doit = true;
    }
  }

  private void nudge(int dx, int dy) {
    if (canvas.selection().isEmpty()) {
      canvas.viewport().scrollBy(dx * LONG_STEP, dy * LONG_STEP);
    } else {
      canvas.rearrange(canvas.diagram().moved(canvas.selection(), dx, dy), canvas.selection());
      canvas.designer().nudge(Set.copyOf(canvas.selection()), dx, dy);
    }
  }

  /** Tab walks through the components, and leaves the canvas after the last. */
  private void traverse(Event event) {
    boolean forwards = event.detail == SWT.TRAVERSE_TAB_NEXT;
    if (forwards || event.detail == SWT.TRAVERSE_TAB_PREVIOUS) {
      Item next = neighbour(forwards ? 1 : -1);
      event.doit = next == null;
      if (next != null) {
        canvas.select(List.of(next));
        canvas.reveal(next);
      }
    }
  }

  private void extend() {
    Item next = neighbour(1);
    if (next != null) {
      canvas.toggle(next);
      canvas.reveal(next);
    }
  }

  private @Nullable Item neighbour(int direction) {
    List<Item> all = canvas.diagram().nodes().values().stream().map(Node::item).toList();
    List<String> selected = canvas.selectedIds();
    int index =
        selected.isEmpty()
            ? 0
            : all.indexOf(new Item.Component(selected.get(selected.size() - 1))) + direction;
    return index >= 0 && index < all.size() ? all.get(index) : null;
  }
}
