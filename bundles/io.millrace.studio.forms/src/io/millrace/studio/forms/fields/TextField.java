package io.millrace.studio.forms.fields;

import io.millrace.studio.forms.data.Draft;
import io.millrace.studio.forms.grid.Cell;
import io.millrace.studio.forms.grid.ChoiceMenu;
import io.millrace.studio.forms.grid.Scrolling;
import io.millrace.studio.forms.grid.Typing;
import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.Ui;
import java.util.function.Supplier;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.ToolBar;

/** Text that is entered by Enter, by leaving the field, and before a save, a run or an undo. */
public final class TextField implements Field {
  private static final int TALL_LINES = 4;
  private static final int MOST_LINES = 16;

  private final Composite line;
  private final Text text;
  private final Typing typing;
  private final Supplier<Cell> cell;
  private final boolean tall;

  public TextField(Composite parent, Supplier<Cell> cell, boolean tall) {
    this.cell = cell;
    this.tall = tall;
    line = Fields.line(parent, 2);
    text = new Text(line, tall ? SWT.BORDER | SWT.MULTI | SWT.WRAP | SWT.V_SCROLL : SWT.BORDER);
    if (cell.get().isCode()) {
      text.setFont(Look.monospace());
    }
    GridDataFactory.fillDefaults()
        .grab(true, tall)
        .span(2, 1)
        .hint(100, tall ? TALL_LINES * text.getLineHeight() : SWT.DEFAULT)
        .applyTo(text);
    typing = new Typing(text, cell);
    typing.onLeave(this::enter);
    text.addListener(SWT.Traverse, this::traverse);
    text.addListener(SWT.KeyUp, event -> revealIfTabbedTo(event.keyCode));
    text.addListener(SWT.KeyDown, this::forgetSecret);
    text.addListener(SWT.MouseUp, event -> selectSecret());
    Draft draft = cell.get().draft();
    if (draft != null) {
      draft.flushers().add(text, this::enter);
    }
  }

  /** Adds a button for choosing the value elsewhere. */
  void addButton(String tip, Runnable choose) {
    add("more", tip, choose);
  }

  /** Adds a button that lists the usual values. */
  public void addList() {
    add("expand", "Choose", () -> ChoiceMenu.open(line, cell.get(), this::refresh));
  }

  public Text text() {
    return text;
  }

  @Override
  public Control control() {
    return line;
  }

  @Override
  public void refresh() {
    typing.show();
    grow();
  }

  @Override
  public boolean isWide() {
    return tall || cell.get().isCode();
  }

  public void enter() {
    if (typing.isPending() && typing.enter()) {
      refresh();
    }
  }

  /** A field of several lines grows with its text, up to a point. */
  private void grow() {
    if (tall) {
      int lines = Math.min(MOST_LINES, (int) text.getText().lines().count() + 1);
      ((GridData) text.getLayoutData()).heightHint =
          Math.max(TALL_LINES, lines) * text.getLineHeight();
    }
  }

  private void add(String icon, String tip, Runnable work) {
    ((GridData) text.getLayoutData()).horizontalSpan = 1;
    ToolBar bar = new ToolBar(line, SWT.FLAT | SWT.NO_FOCUS);
    Ui.button(
        bar,
        icon,
        tip,
        () -> {
          enter();
          work.run();
        });
    line.setTabList(new Control[] {text});
  }

  private void traverse(Event event) {
    if (typing.isCompleting()) {
      return;
    }
    if (event.detail == SWT.TRAVERSE_ESCAPE && typing.isPending()) {
      typing.discard();
    } else if (event.detail == SWT.TRAVERSE_RETURN && (!tall || event.stateMask == SWT.MOD1)) {
      enter();
    } else {
      event.doit |= event.detail == SWT.TRAVERSE_TAB_NEXT;
      return;
    }
    event.detail = SWT.TRAVERSE_NONE;
    event.doit = true;
  }

  private void revealIfTabbedTo(int key) {
    if (key == SWT.TAB) {
      Scrolling.reveal(line, text.getBounds());
    }
  }

  /** A password that is typed after a click replaces the variable, rather than extending it. */
  private void selectSecret() {
    if (!typing.isPending() && cell.get().isSecret()) {
      Ui.later(text, text::selectAll);
    }
  }

  /** A stored password shows as an empty field, in which Delete takes it out of the text. */
  private void forgetSecret(Event event) {
    if (event.keyCode == SWT.DEL && text.getCharCount() == 0 && cell.get().isSecret()) {
      cell.get().clear();
    }
  }
}
