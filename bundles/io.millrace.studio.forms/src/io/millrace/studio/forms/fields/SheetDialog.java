package io.millrace.studio.forms.fields;

import io.millrace.studio.ui.Layouts;
import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.Ui;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.ToolBar;

/** A resizable dialog in the colours of the studio's views. */
public abstract class SheetDialog extends Dialog {
  private final String title;
  private final Point size;

  protected SheetDialog(String title, int width, int height) {
    super(Ui.shell());
    this.title = title;
    size = new Point(width, height);
  }

  /** Fills the dialog above its buttons; {@code column} stacks its children. */
  protected abstract void fill(Composite column);

  /** Gives a part of a dialog the style of a view, and returns the composite to fill. */
  public static Composite surface(Composite parent) {
    Composite frame = Look.styled(Layouts.column(new Composite(parent, SWT.NONE)), "MPart");
    Layouts.filling(frame);
    return Layouts.column(Layouts.filling(new Composite(frame, SWT.NONE)));
  }

  @Override
  protected Control createDialogArea(Composite parent) {
    getShell().setText(title);
    Composite column = surface(parent);
    fill(column);
    Look.rule(column);
    return column.getParent();
  }

  @Override
  protected boolean isResizable() {
    return true;
  }

  @Override
  protected Point getInitialSize() {
    return size;
  }

  /** Runs work for Ctrl and a letter, wherever in the dialog the focus is. */
  protected void onKey(int modifiers, char key, Runnable work) {
    Shell shell = getShell();
    Listener filter =
        event -> {
          if (event.keyCode == key
              && (event.stateMask & SWT.MODIFIER_MASK) == modifiers
              && event.widget instanceof Control control
              && control.getShell().equals(shell)) {
            event.doit = false;
            event.type = SWT.None;
            work.run();
          }
        };
    Display display = shell.getDisplay();
    display.addFilter(SWT.KeyDown, filter);
    shell.addDisposeListener(event -> display.removeFilter(SWT.KeyDown, filter));
  }

  /** Adds the buttons and the keys for undo and redo. */
  protected void addUndo(ToolBar bar, Runnable undo, Runnable redo) {
    Ui.button(bar, "undo", "Undo (Ctrl+Z)", undo);
    Ui.button(bar, "redo", "Redo (Ctrl+Shift+Z)", redo);
    onKey(SWT.MOD1, 'z', undo);
    onKey(SWT.MOD1 | SWT.SHIFT, 'z', redo);
    onKey(SWT.MOD1, 'y', redo);
  }
}
