package io.millrace.studio.forms.fields;

import io.millrace.studio.forms.grid.Grid;
import io.millrace.studio.forms.grid.GridActions;
import io.millrace.studio.forms.grid.Sheet;
import java.util.function.Supplier;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.ToolBar;

/** A table, with the buttons for its rows beside it. */
public final class TableField implements Field {
  private static final int MOST_ROWS = 12;

  private final Composite line;
  private final Grid grid;

  public TableField(Composite parent, Supplier<Sheet> sheet) {
    line = Fields.line(parent, 2);
    grid = new Grid(line, MOST_ROWS, true, sheet);
    GridDataFactory.fillDefaults()
        .align(SWT.FILL, SWT.BEGINNING)
        .grab(true, false)
        .hint(100, SWT.DEFAULT)
        .applyTo(grid);
    ToolBar bar = new ToolBar(line, SWT.FLAT);
    bar.setLayoutData(new GridData(SWT.BEGINNING, SWT.BEGINNING, false, false));
    GridActions.addButtons(bar, grid);
    line.setTabList(new Control[] {grid});
  }

  @Override
  public Control control() {
    return line;
  }

  @Override
  public void refresh() {
    grid.refresh();
  }

  @Override
  public boolean isWide() {
    return true;
  }
}
