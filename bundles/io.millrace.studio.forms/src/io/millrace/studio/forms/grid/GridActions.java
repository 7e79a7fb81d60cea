package io.millrace.studio.forms.grid;

import io.millrace.studio.forms.data.Words;
import io.millrace.studio.ui.Ui;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.stream.IntStream;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;

/** What can be done to a grid's rows, from its menu, its buttons and the keyboard. */
public final class GridActions {
  private GridActions() {}

  /** Adds the buttons for adding, deleting and moving rows. */
  public static void addButtons(ToolBar bar, Grid grid) {
    ToolItem add = Ui.button(bar, "add", "Add a row (Insert)", () -> add(grid));
    List<ToolItem> others =
        List.of(
            Ui.button(bar, "remove", "Delete the selected rows (Ctrl+Delete)", () -> remove(grid)),
            Ui.button(bar, "up", "Move up (Alt+Up)", () -> move(grid, -1)),
            Ui.button(bar, "down", "Move down (Alt+Down)", () -> move(grid, 1)));
    Runnable enable =
        () -> {
          add.setEnabled(grid.sheet().grows());
          others.forEach(
              item -> item.setEnabled(grid.sheet().grows() && !grid.selection().isEmpty()));
        };
    grid.listeners().add(bar, enable);
    enable.run();
  }

  static void addMenu(Grid grid) {
    MenuManager menu = new MenuManager();
    menu.setRemoveAllWhenShown(true);
    menu.addMenuListener(
        shown -> {
          if (grid.sheet().grows()) {
            shown.add(Ui.action("&Add Row\tInsert", () -> add(grid)));
            shown.add(Ui.action("&Delete Rows\tCtrl+Delete", () -> remove(grid)));
            shown.add(Ui.action("Move &Up\tAlt+Up", () -> move(grid, -1)));
            shown.add(Ui.action("Move Do&wn\tAlt+Down", () -> move(grid, 1)));
            shown.add(new Separator());
          }
          shown.add(Ui.action("&Copy\tCtrl+C", grid::copy));
          shown.add(Ui.action("&Paste\tCtrl+V", grid::paste));
        });
    grid.setMenu(menu.createContextMenu(grid));
  }

  static void add(Grid grid) {
    if (grid.finishEditing() && grid.sheet().grows()) {
      int row = grid.sheet().size();
      grid.sheet().addBlank();
      grid.refresh();
      grid.select(row, 0, SWT.NONE);
      grid.forceFocus();
      grid.editor().open(null);
    }
  }

  static void remove(Grid grid) {
    if (grid.finishEditing() && !grid.selection().isEmpty()) {
      int first = grid.selection().first();
      grid.sheet().remove(grid.selection());
      grid.refresh();
      grid.select(Math.min(first, grid.sheet().size() - 1), grid.column(), SWT.NONE);
    }
  }

  /** Empties the current cell, or deletes the rows if several are selected. */
  static void clear(Grid grid) {
    if (grid.selection().size() > 1) {
      remove(grid);
    } else if (grid.row() < grid.sheet().size()) {
      grid.current().clear();
      grid.refresh();
    }
  }

  static void move(Grid grid, int step) {
    if (!grid.finishEditing() || !grid.sheet().grows() || grid.selection().isEmpty()) {
      return;
    }
    NavigableSet<Integer> rows = step < 0 ? grid.selection() : grid.selection().descendingSet();
    if (rows.first() + step < 0 || rows.first() + step >= grid.sheet().size()) {
      return;
    }
    grid.sheet()
        .together(
            () -> {
              for (int row : rows) {
                grid.sheet().move(row, row + step);
                grid.refresh();
              }
            });
    grid.deselect();
    rows.forEach(row -> grid.select(row + step, grid.column(), SWT.MOD1));
  }

  /** Copies the current cell, or several selected rows as a spreadsheet does. */
  static void copy(Grid grid) {
    List<List<String>> rows = new ArrayList<>();
    for (int row : grid.selection()) {
      rows.add(
          IntStream.range(0, grid.sheet().headings().size())
              .mapToObj(column -> grid.sheet().cell(row, column).shown())
              .toList());
    }
    Ui.copy(TabbedText.write(rows.size() > 1 ? rows : List.of(List.of(grid.current().shown()))));
  }

  /** Fills cells from the current one on, and adds the rows that this needs. */
  static void paste(Grid grid, String text) {
    if (grid.rows() == 0) {
      return;
    }
    List<List<String>> rows = TabbedText.read(text);
    int top = grid.row();
    int left = grid.column();
    List<String> refused = new ArrayList<>();
    grid.sheet()
        .together(
            () -> {
              for (int row = 0; row < rows.size(); row++) {
                for (int column = 0; column < rows.get(row).size(); column++) {
                  String value = rows.get(row).get(column);
                  if (!pasteCell(grid, top + row, left + column, value) && !value.isEmpty()) {
                    refused.add("row " + (row + 1) + ", column " + (column + 1));
                  }
                }
              }
            });
    grid.refresh();
    if (!refused.isEmpty()) {
      MessageDialog.openWarning(
          grid.getShell(),
          "Not All Was Pasted",
          "The table has no place for "
              + Words.count(refused.size(), "value")
              + " of the clipboard, the first in its "
              + refused.get(0)
              + ".");
    }
  }

  private static boolean pasteCell(Grid grid, int row, int column, String value) {
    if (row >= grid.rows() || column >= grid.sheet().headings().size()) {
      return false;
    }
    Cell cell = grid.sheet().cell(row, column);
    boolean taken = value.equals(cell.shown()) && row < grid.sheet().size();
    taken = taken || (cell.takesText() && cell.set(value));
    grid.reread();
    return taken;
  }
}
