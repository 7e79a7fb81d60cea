package io.millrace.studio.forms.grid;

import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;

/** What the keyboard does in a grid while no cell is being typed in. */
final class GridKeys {
  private final Grid grid;

  GridKeys(Grid grid) {
    this.grid = grid;
  }

  void listen() {
    grid.addListener(SWT.KeyDown, this::key);
    grid.addListener(SWT.Traverse, this::traverse);
  }

  /** Moves to the next or previous cell that can be changed, and returns whether there is one. */
  static boolean tab(Grid grid, int step) {
    int columns = grid.sheet().headings().size();
    for (int place = grid.row() * columns + grid.column() + step;
        place >= 0 && place < grid.rows() * columns;
        place += step) {
      if (grid.sheet().cell(place / columns, place % columns).mode() != Cell.Mode.READ_ONLY) {
        grid.select(place / columns, place % columns, SWT.NONE);
        return true;
      }
    }
    return false;
  }

  private void traverse(Event event) {
    if (grid.isEditing()) {
      return;
    }
    if (event.detail == SWT.TRAVERSE_TAB_NEXT || event.detail == SWT.TRAVERSE_TAB_PREVIOUS) {
      boolean leaving = (event.stateMask & SWT.CTRL) != 0;
      if (!leaving && tab(grid, event.detail == SWT.TRAVERSE_TAB_NEXT ? 1 : -1)) {
        event.detail = SWT.TRAVERSE_NONE;
      }
      event.doit = true;
    } else {
      event.doit = event.detail == SWT.TRAVERSE_ESCAPE;
    }
  }

  private void key(Event event) {
    if (grid.rows() == 0 || grid.isEditing()) {
      return;
    }
    int keys = event.stateMask & SWT.MODIFIER_MASK;
    boolean typed = event.character >= ' ' && event.character != SWT.DEL;
    if (keys == SWT.MOD1) {
      event.doit = !command(event.keyCode);
    } else if (keys == SWT.ALT
        && (event.keyCode == SWT.ARROW_UP || event.keyCode == SWT.ARROW_DOWN)) {
      GridActions.move(grid, event.keyCode == SWT.ARROW_UP ? -1 : 1);
    } else if (typed && grid.current().mode() != Cell.Mode.CHECK && grid.current().takesText()) {
      grid.editor().open(String.valueOf(event.character));
    } else {
      event.doit = !navigate(event.keyCode, keys & SWT.SHIFT);
    }
  }

  private boolean command(int key) {
    switch (key) {
      case 'a' -> grid.selectAll();
      case 'c' -> grid.copy();
      case 'v' -> grid.paste();
      case SWT.SPACE -> grid.editor().complete();
      case SWT.DEL -> GridActions.remove(grid);
      case SWT.HOME -> grid.select(0, grid.column(), SWT.NONE);
      case SWT.END -> grid.select(grid.rows(), grid.column(), SWT.NONE);
      default -> {
        return false;
      }
    }
    return true;
  }

  private boolean navigate(int key, int shift) {
    int row = grid.row();
    int column = grid.column();
    int page = Math.max(1, grid.getClientArea().height / grid.geometry().rowHeight - 2);
    switch (key) {
      case SWT.ARROW_UP -> grid.select(row - 1, column, shift);
      case SWT.ARROW_DOWN -> grid.select(row + 1, column, shift);
      case SWT.ARROW_LEFT -> grid.select(row, column - 1, shift);
      case SWT.ARROW_RIGHT -> grid.select(row, column + 1, shift);
      case SWT.PAGE_UP -> grid.select(row - page, column, shift);
      case SWT.PAGE_DOWN -> grid.select(row + page, column, shift);
      case SWT.HOME -> grid.select(row, 0, shift);
      case SWT.END -> grid.select(row, Integer.MAX_VALUE, shift);
      case SWT.CR, SWT.KEYPAD_CR, SWT.F2, SWT.SPACE -> grid.activate(false);
      case SWT.INSERT -> GridActions.add(grid);
      case SWT.DEL, SWT.BS -> GridActions.clear(grid);
      default -> {
        return false;
      }
    }
    return true;
  }
}
