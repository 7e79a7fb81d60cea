package io.millrace.studio.forms.grid;

import io.millrace.studio.forms.data.Draft;
import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.Shade;
import io.millrace.studio.ui.Ui;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/** The text field that lies over a grid's cell while it is being typed in. */
final class CellEditor {
  private static final int TALL_ROWS = 4;

  private record Session(Text field, Typing typing, int row, int column) {}

  private final Grid grid;
  private @Nullable Session session;

  CellEditor(Grid grid) {
    this.grid = grid;
  }

  boolean isOpen() {
    return session != null;
  }

  /** Starts with {@code first} in place of the cell's text, or else with that text selected. */
  void open(@Nullable String first) {
    Cell cell = grid.current();
    if (session != null || !cell.takesText()) {
      return;
    }
    Text field = new Text(grid, cell.text().contains("\n") ? SWT.MULTI : SWT.SINGLE);
    field.setFont(cell.isCode() ? Look.monospace() : Look.font(0, SWT.NORMAL));
    Typing typing = new Typing(field, () -> cell);
    session = new Session(field, typing, grid.row(), grid.column());
    typing.show();
    grid.geometry().reveal(grid.row(), grid.column());
    grid.redraw();
    place();
    field.setFocus();
    if (first == null) {
      field.selectAll();
    } else {
      field.setText(first);
      field.setSelection(first.length());
    }
    field.addListener(SWT.Traverse, event -> traverse(event, typing));
    typing.onLeave(this::finish);
    Draft draft = cell.draft();
    if (draft != null) {
      draft.flushers().add(field, this::finish);
    }
  }

  void complete() {
    open(null);
    if (session != null) {
      session.field().setSelection(session.field().getCharCount());
      session.typing().complete();
    }
  }

  void place() {
    if (session != null && session.column() < grid.geometry().columns()) {
      Rectangle cell = grid.cellBounds(session.row(), session.column());
      boolean tall = (session.field().getStyle() & SWT.MULTI) != 0;
      int height =
          tall ? Math.min(TALL_ROWS * cell.height, grid.getSize().y - cell.y) : cell.height;
      session.field().setBounds(cell.x + 1, cell.y + 1, cell.width - 1, height - 1);
    }
  }

  /** Enters the text and closes the field, unless the cell refuses the text. */
  boolean finish() {
    Session ending = session;
    if (ending == null) {
      return true;
    }
    session = null;
    if (!ending.typing().enter()) {
      session = ending;
      ending.field().setForeground(Shade.ERROR.color());
      ending
          .field()
          .setToolTipText(
              "This cannot be entered: a name must be given, and be the only one. Esc gives up.");
      return false;
    }
    if (ending.field().isFocusControl()) {
      grid.forceFocus();
    }
    // Not disposed of at once, because this may be one of its own events.
    ending.field().setVisible(false);
    Ui.later(ending.field(), ending.field()::dispose);
    grid.refresh();
    return true;
  }

  private void traverse(Event event, Typing typing) {
    if (typing.isCompleting() || session == null) {
      return;
    }
    switch (event.detail) {
      case SWT.TRAVERSE_ESCAPE -> {
        typing.discard();
        finish();
      }
      case SWT.TRAVERSE_RETURN -> {
        if (finish()) {
          grid.select(grid.row() + 1, grid.column(), SWT.NONE);
        }
      }
      case SWT.TRAVERSE_TAB_NEXT, SWT.TRAVERSE_TAB_PREVIOUS -> {
        if (finish()) {
          GridKeys.tab(grid, event.detail == SWT.TRAVERSE_TAB_NEXT ? 1 : -1);
        }
      }
      default -> {
        return;
      }
    }
    event.detail = SWT.TRAVERSE_NONE;
    event.doit = true;
  }
}
