package io.millrace.studio.ui;

import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StackLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;

/** Controls of which one shows at a time, chosen by a row of buttons. */
public final class Pages {
  private final ToolBar buttons;
  private final Composite stack;
  private final StackLayout layout = new StackLayout();
  private final Listeners listeners = new Listeners();

  public Pages(ToolBar buttons, Composite column) {
    this.buttons = buttons;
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

  public ToolItem add(String title, Control page) {
    ToolItem button = new ToolItem(buttons, SWT.RADIO);
    button.setText(title);
    button.setData(page);
    button.addListener(
        SWT.Selection,
        event -> {
          if (button.getSelection()) {
            show(page);
            page.setFocus();
          }
        });
    if (layout.topControl == null) {
      show(page);
    }
    return button;
  }

  public Control shown() {
    return layout.topControl;
  }

  public void show(Control page) {
    for (ToolItem button : buttons.getItems()) {
      button.setSelection(page.equals(button.getData()));
    }
    if (!page.equals(layout.topControl)) {
      layout.topControl = page;
      stack.layout();
      listeners.fire();
    }
  }
}
