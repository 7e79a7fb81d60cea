package io.millrace.studio.forms.grid;

import io.millrace.studio.ui.Ui;
import io.millrace.support.text.Names;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;

/** A cell's choices, as a menu. */
public final class ChoiceMenu {
  private ChoiceMenu() {}

  /** Opens it below a control. */
  public static void open(Control owner, Cell cell, Runnable chosen) {
    open(owner, new Point(0, owner.getSize().y), cell, chosen);
  }

  /** Opens it at a place in a control. */
  public static void open(Control owner, Point place, Cell cell, Runnable chosen) {
    Menu menu = new Menu(owner);
    for (String choice : cell.choices()) {
      MenuItem item = new MenuItem(menu, SWT.CHECK);
      item.setText(cell.caption(choice).replace("&", "&&"));
      item.setSelection(Names.fold(choice).equals(Names.fold(cell.text())));
      item.addListener(
          SWT.Selection,
          event -> {
            cell.set(choice);
            if (!owner.isDisposed()) {
              chosen.run();
            }
          });
    }
    if (menu.getItemCount() == 0) {
      MenuItem none = new MenuItem(menu, SWT.PUSH);
      none.setText("Nothing to choose from yet");
      none.setEnabled(false);
    }
    menu.addListener(SWT.Hide, event -> Ui.later(menu, menu::dispose));
    menu.setLocation(owner.toDisplay(place));
    menu.setVisible(true);
  }
}
