package io.millrace.studio.forms.grid;

import io.millrace.studio.ui.Listeners;
import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.Ui;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;

/**
 * A table that is edited in place like a spreadsheet. It draws only the cells in view, so its speed
 * does not depend on its size.
 */
public final class Grid extends Canvas {
  private final Supplier<Sheet> source;
  private final Geometry geometry;
  private final CellEditor editor = new CellEditor(this);
  private final Listeners listeners = new Listeners();
  private final NavigableSet<Integer> selected = new TreeSet<>();
  private final int mostRows;
  private final boolean numbered;
  private Sheet sheet;
  private int row;
  private int column;
  private int anchor;
  private int laidOutRows;
  private IntPredicate marked = any -> false;

  /** It asks for the height of its rows, up to {@code mostRows}, and scrolls beyond that. */
  public Grid(Composite parent, int mostRows, boolean numbered, Supplier<Sheet> source) {
    super(parent, SWT.V_SCROLL | SWT.H_SCROLL | SWT.DOUBLE_BUFFERED | SWT.NO_BACKGROUND);
    this.mostRows = mostRows;
    this.numbered = numbered;
    this.source = source;
    sheet = source.get();
    geometry = new Geometry(this);
    geometry.arrange(sheet.headings(), rows(), numbered);
    addPaintListener(event -> new GridPainter(this, event.gc).paint());
    addListener(SWT.Resize, event -> arrange());
    addListener(SWT.FocusIn, event -> changed());
    addListener(SWT.FocusOut, event -> redraw());
    getVerticalBar().addListener(SWT.Selection, event -> changed());
    getHorizontalBar().addListener(SWT.Selection, event -> changed());
    new GridMouse(this).listen();
    new GridKeys(this).listen();
    GridActions.addMenu(this);
    Look.follow(this, this::redraw);
  }

  /** Told when the content, the selection or the scroll position has changed. */
  public Listeners listeners() {
    return listeners;
  }

  public Sheet sheet() {
    return sheet;
  }

  public void refresh() {
    reread();
    row = Math.max(0, Math.min(row, rows() - 1));
    column = Math.max(0, Math.min(column, sheet.headings().size() - 1));
    selected.removeIf(index -> index >= rows());
    arrange();
    if (laidOutRows != Math.min(rows(), mostRows)) {
      laidOutRows = Math.min(rows(), mostRows);
      requestLayout();
    }
  }

  /** The rows shown, with the one for adding. */
  public int rows() {
    return sheet.headings().isEmpty() ? 0 : sheet.size() + (sheet.grows() ? 1 : 0);
  }

  public int row() {
    return row;
  }

  public int column() {
    return column;
  }

  /** The selected rows, without the one for adding. */
  public NavigableSet<Integer> selection() {
    return new TreeSet<>(selected.headSet(sheet.size()));
  }

  /** The cell that has the cursor. */
  public Cell current() {
    return rows() == 0 ? Cell.readOnly("") : sheet.cell(row, column);
  }

  public Rectangle cellBounds(int anyRow, int anyColumn) {
    return geometry.bounds(anyRow, anyColumn);
  }

  /** The row at a height in the grid, or -1. */
  public int rowAt(int y) {
    int found = geometry.rowAt(y);
    return found < rows() ? found : -1;
  }

  /** Tints some rows, such as the one that a drag would drop on. */
  public void mark(IntPredicate rows) {
    marked = rows;
    redraw();
  }

  /**
   * Moves the cursor. With Shift among {@code keys} it selects a range; with Ctrl, one more row.
   */
  public void select(int toRow, int toColumn, int keys) {
    if (rows() == 0) {
      return;
    }
    row = Math.max(0, Math.min(toRow, rows() - 1));
    column = Math.max(0, Math.min(toColumn, sheet.headings().size() - 1));
    if ((keys & SWT.MOD1) == 0) {
      selected.clear();
    }
    if ((keys & SWT.SHIFT) != 0) {
      IntStream.rangeClosed(Math.min(anchor, row), Math.max(anchor, row)).forEach(selected::add);
    } else {
      anchor = row;
      if (!selected.remove(row)) {
        selected.add(row);
      }
    }
    geometry.reveal(row, column);
    Scrolling.reveal(this, cellBounds(row, column));
    changed();
  }

  public void deselect() {
    selected.clear();
    redraw();
  }

  /** Enters what is being typed into a cell, and returns whether the cell took it. */
  public boolean finishEditing() {
    return editor.finish();
  }

  public boolean isEditing() {
    return editor.isOpen();
  }

  // The workbench's Edit commands call the next three by their names.

  public void selectAll() {
    IntStream.range(0, sheet.size()).forEach(selected::add);
    changed();
  }

  public void copy() {
    GridActions.copy(this);
  }

  public void paste() {
    GridActions.paste(this, Ui.pasted());
  }

  @Override
  public Point computeSize(int widthHint, int heightHint, boolean changed) {
    int height = (Math.max(1, Math.min(rows(), mostRows)) + 1) * geometry.rowHeight + 1;
    return new Point(
        widthHint == SWT.DEFAULT ? 200 : widthHint,
        heightHint == SWT.DEFAULT ? height : heightHint);
  }

  Geometry geometry() {
    return geometry;
  }

  CellEditor editor() {
    return editor;
  }

  public boolean isSelected(int anyRow) {
    return selected.contains(anyRow);
  }

  boolean isMarked(int anyRow) {
    return marked.test(anyRow);
  }

  /** Takes up a change without drawing it, for one of many. */
  void reread() {
    sheet = source.get();
  }

  void arrange() {
    geometry.arrange(sheet.headings(), rows(), numbered);
    changed();
  }

  /** Does what a click or Enter means for the current cell. */
  void activate(boolean list) {
    Cell cell = current();
    Rectangle bounds = cellBounds(row, column);
    if (cell.mode() == Cell.Mode.CHOICE || (list && !cell.choices().isEmpty())) {
      ChoiceMenu.open(this, new Point(bounds.x, bounds.y + bounds.height), cell, this::refresh);
    } else if (cell.mode() == Cell.Mode.TEXT) {
      editor.open(null);
    } else if (cell.mode() != Cell.Mode.READ_ONLY) {
      cell.set(String.valueOf(!cell.isChecked()));
      if (!isDisposed()) {
        refresh();
      }
    }
  }

  private void changed() {
    editor.place();
    redraw();
    listeners.fire();
  }
}
