package io.millrace.studio.forms.map;

import static java.util.Objects.requireNonNull;

import io.millrace.model.catalogue.RecordType;
import io.millrace.studio.forms.data.Slot;
import io.millrace.studio.forms.data.Words;
import io.millrace.studio.forms.fields.Cells;
import io.millrace.studio.forms.fields.Fields;
import io.millrace.studio.forms.fields.TextField;
import io.millrace.studio.forms.grid.Cell;
import io.millrace.studio.forms.grid.ChoiceMenu;
import io.millrace.studio.forms.grid.Grid;
import io.millrace.studio.ui.Icons;
import io.millrace.studio.ui.Layouts;
import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.Shade;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;

/** One table of the Map editor, under its title and options, and perhaps its filter. */
final class MapTable {
  private static final int MOST_ROWS = 20;

  /** The name that expressions read its columns by; empty for an output. */
  final String variable;

  final Composite frame;
  final Grid grid;
  final ToolBar bar;
  private final Composite header;
  private final List<Runnable> refreshers = new ArrayList<>();

  MapTable(Composite pane, String variable, Supplier<MapSheet> sheet) {
    this.variable = variable;
    frame = Layouts.wide(new Composite(pane, SWT.NONE));
    GridLayoutFactory.fillDefaults().spacing(0, 3).applyTo(frame);
    header = Layouts.wide(Fields.line(frame, 3));
    bar = new ToolBar(header, SWT.FLAT | SWT.RIGHT);
    grid = Layouts.wide(new Grid(frame, MOST_ROWS, false, sheet::get));
  }

  MapSheet sheet() {
    return (MapSheet) grid.sheet();
  }

  /** Returns the label of the name. */
  Label addTitle(String name, Supplier<String> detail) {
    Label title = Layouts.label(header, Words.literal(name));
    title.setFont(Look.font(0, SWT.BOLD));
    title.moveAbove(bar);
    Label beside = Layouts.wide(Look.styled(new Label(header, SWT.NONE), "muted"));
    beside.moveAbove(bar);
    refreshers.add(() -> beside.setText(Words.literal(detail.get())));
    return title;
  }

  /** Adds a button that shows a choice and lists the others. */
  void addOption(Slot record, RecordType type, String key, UnaryOperator<String> wording) {
    Supplier<Cell> cell = () -> Cells.ofSetting(record, type, key).captioned(wording);
    ToolItem item = new ToolItem(bar, SWT.PUSH);
    item.setToolTipText(Words.literal(requireNonNull(type.setting(key)).help()));
    item.addListener(
        SWT.Selection,
        event ->
            ChoiceMenu.open(
                bar, new Point(item.getBounds().x, bar.getSize().y), cell.get(), this::refresh));
    refreshers.add(() -> item.setText(Words.literal(cell.get().shown()) + " ▾"));
  }

  /** Adds the filter's field, which shows while there is a filter or the user has asked for one. */
  void addFilter(Slot record, RecordType type, Runnable resized) {
    Supplier<Cell> cell =
        () ->
            Cells.ofSetting(record, type, MapModel.FILTER)
                .hinting("Filter: a condition that a row must meet");
    TextField field = new TextField(frame, cell, false);
    Layouts.wide(field.control()).moveAbove(grid);
    ToolItem toggle = new ToolItem(bar, SWT.CHECK);
    toggle.setImage(Icons.image("filter"));
    toggle.setToolTipText("Filter the rows");
    toggle.addListener(
        SWT.Selection,
        event -> {
          field.enter();
          refresh();
          resized.run();
          field.text().setFocus();
        });
    refreshers.add(
        () -> {
          field.refresh();
          toggle.setSelection(toggle.getSelection() || !cell.get().text().isEmpty());
          Layouts.show(field.control(), toggle.getSelection());
          field.text().setForeground(cell.get().problems().isEmpty() ? null : Shade.ERROR.color());
        });
  }

  void refresh() {
    refreshers.forEach(Runnable::run);
    grid.refresh();
  }

  /** The height on the screen of a row's middle, or of the edge that it has scrolled beyond. */
  int heightOf(int row, int gridTop) {
    Rectangle cell = grid.cellBounds(row, 0);
    return gridTop
        + Math.max(cell.height / 2, Math.min(cell.y + cell.height / 2, grid.getSize().y - 2));
  }
}
