package io.millrace.studio.ui;

import java.util.HashMap;
import java.util.Map;
import org.eclipse.jface.layout.RowLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StackLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** Controls of which one shows at a time, chosen by a row of buttons. */
public final class Pages {
  private final Composite buttons;
  private final Composite stack;
  private final StackLayout layout = new StackLayout();
  private final Map<Control, PageButton> buttonsByPage = new HashMap<>();
  private final Listeners listeners = new Listeners();

  /** The buttons go into {@code buttons}, an empty composite, and the pages at the column's end. */
  public Pages(Composite buttons, Composite column) {
    this.buttons = buttons;
    RowLayoutFactory.fillDefaults().spacing(2).wrap(false).applyTo(buttons);
    stack = Layouts.filling(new Composite(column, SWT.NONE));
    stack.setLayout(layout);
  }

  /** The parent of the pages. */
  public Composite stack() {
    return stack;
  }

  /** Told when another page has come to the front. */
  public Listeners listeners() {
    return listeners;
  }

  public PageButton add(String title, Control page) {
    PageButton button =
        new PageButton(
            buttons,
            title,
            () -> {
              show(page);
              Ui.later(page, page::setFocus);
            });
    buttonsByPage.put(page, button);
    if (layout.topControl == null) {
      show(page);
    }
    return button;
  }

  public Control shown() {
    return layout.topControl;
  }

  public void show(Control page) {
    if (!page.equals(layout.topControl)) {
      buttonsByPage.forEach((own, button) -> button.setChosen(own.equals(page)));
      layout.topControl = page;
      stack.layout();
      listeners.fire();
    }
  }
}
