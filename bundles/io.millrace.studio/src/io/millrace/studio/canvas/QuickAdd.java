package io.millrace.studio.canvas;

import io.millrace.model.catalogue.ComponentType;
import io.millrace.studio.Installation;
import io.millrace.studio.diagram.Spot;
import io.millrace.studio.palette.ComponentSearch;
import io.millrace.studio.ui.Icons;
import io.millrace.studio.ui.Layouts;
import io.millrace.studio.ui.Ui;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;

/** A search field on the canvas, for adding a component by typing its name. */
final class QuickAdd {
  private static final int WIDTH = 300;
  private static final int HEIGHT = 250;

  private final JobCanvas canvas;
  private final List<ComponentType> types;
  private final Consumer<ComponentType> chosen;
  private final Composite panel;
  private final Text search;
  private final Table list;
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
    list = Layouts.filling(new Table(panel, SWT.SINGLE | SWT.FULL_SELECTION));
    Point wanted = canvas.viewport().toCanvas(at);
    Rectangle area = canvas.getClientArea();
    panel.setBounds(
        Math.max(0, Math.min(wanted.x, area.width - WIDTH)),
        Math.max(0, Math.min(wanted.y, area.height - HEIGHT)),
        WIDTH,
        HEIGHT);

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
    list.setSelection(0);
  }

  private void key(Event event) {
    event.doit = false;
    switch (event.keyCode) {
      case SWT.ARROW_DOWN ->
          list.setSelection(Math.min(found.size() - 1, list.getSelectionIndex() + 1));
      case SWT.ARROW_UP -> list.setSelection(Math.max(0, list.getSelectionIndex() - 1));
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
