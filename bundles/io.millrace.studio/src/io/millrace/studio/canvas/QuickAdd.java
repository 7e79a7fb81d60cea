package io.millrace.studio.canvas;

import io.millrace.model.catalogue.ComponentType;
import io.millrace.studio.Installation;
import io.millrace.studio.diagram.Spot;
import io.millrace.studio.palette.ComponentSearch;
import io.millrace.studio.ui.Icons;
import io.millrace.studio.ui.Layouts;
import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.SharpIcons;
import io.millrace.studio.ui.Ui;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;

/** A search field on the canvas, for adding a component by typing its name. */
final class QuickAdd {
  private static final int WIDTH = 320;
  private static final int MOST_ROWS = 7;
  private static final int SUMMARY_LINES = 2;

  private final JobCanvas canvas;
  private final List<ComponentType> types;
  private final Consumer<ComponentType> chosen;
  private final Composite panel;
  private final Text search;
  private final Table list;
  private final Label summary;
  private List<ComponentType> found = List.of();

  QuickAdd(
      JobCanvas canvas,
      Spot at,
      Predicate<ComponentType> suitable,
      Consumer<ComponentType> chosen) {
    this.canvas = canvas;
    this.chosen = chosen;
    types = Installation.catalogue().all().stream().filter(suitable).toList();
    panel = new Composite(canvas, SWT.BORDER);
    GridLayoutFactory.fillDefaults().margins(6, 6).applyTo(panel);
    search = Layouts.wide(new Text(panel, SWT.BORDER));
    search.setMessage("Component to add");
    list = new Table(panel, SWT.SINGLE | SWT.FULL_SELECTION | SWT.V_SCROLL | SWT.NO_SCROLL);
    GridDataFactory.fillDefaults()
        .grab(true, true)
        .hint(SWT.DEFAULT, Math.min(types.size(), MOST_ROWS) * (Icons.LISTED_SIZE + 4))
        .applyTo(list);
    SharpIcons.draw(list);
    summary = Look.styled(new Label(panel, SWT.WRAP), "muted");
    summary.setFont(Look.font(-1, SWT.NORMAL));
    int lineHeight = summary.computeSize(SWT.DEFAULT, SWT.DEFAULT).y;
    GridDataFactory.fillDefaults().hint(100, SUMMARY_LINES * lineHeight).applyTo(summary);
    Point wanted = canvas.viewport().toCanvas(at);
    Rectangle area = canvas.getClientArea();
    int height = Math.min(area.height, panel.computeSize(WIDTH, SWT.DEFAULT).y);
    panel.setBounds(
        Math.max(0, Math.min(wanted.x, area.width - WIDTH)),
        Math.max(0, Math.min(wanted.y, area.height - height)),
        WIDTH,
        height);

    search.addModifyListener(event -> refresh());
    list.addListener(SWT.MouseUp, event -> choose());
    for (Control control : List.of(search, list)) {
      control.addListener(SWT.KeyDown, this::key);
      control.addListener(SWT.FocusOut, event -> Ui.later(panel, this::closeIfLeft));
    }
  }

  void open(String typed) {
    search.setFocus();
    search.setText(typed);
    search.setSelection(typed.length());
    refresh();
  }

  private void refresh() {
    found = ComponentSearch.find(types, search.getText());
    list.removeAll();
    for (ComponentType type : found) {
      TableItem row = new TableItem(list, SWT.NONE);
      row.setText(type.name());
      row.setImage(Icons.listed(type.name()));
    }
    select(0);
  }

  private void select(int index) {
    int within = Math.max(0, Math.min(found.size() - 1, index));
    list.setSelection(within);
    summary.setText(found.isEmpty() ? "No component matches." : found.get(within).summary());
  }

  private void key(Event event) {
    event.doit = false;
    switch (event.keyCode) {
      case SWT.ARROW_DOWN -> select(list.getSelectionIndex() + 1);
      case SWT.ARROW_UP -> select(list.getSelectionIndex() - 1);
      case SWT.CR, SWT.KEYPAD_CR -> choose();
      case SWT.ESC -> close();
      default -> event.doit = true;
    }
  }

  private void choose() {
    int index = list.getSelectionIndex();
    if (index >= 0) {
      close();
      chosen.accept(found.get(index));
    }
  }

  private void closeIfLeft() {
    if (!search.isFocusControl() && !list.isFocusControl()) {
      panel.dispose();
    }
  }

  private void close() {
    canvas.forceFocus();
    panel.setVisible(false);
    Ui.later(panel, panel::dispose);
  }
}
