package io.millrace.studio.forms.grid;

import io.millrace.studio.forms.assist.Completion;
import io.millrace.studio.forms.data.Draft;
import io.millrace.studio.ui.Ui;
import java.util.function.Supplier;
import org.eclipse.jface.fieldassist.ContentProposalAdapter;
import org.eclipse.jface.fieldassist.IContentProposalListener2;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Text;

/** The typing in a text field, which is checked as it goes on and entered as one edit. */
public final class Typing {
  private final Text field;
  private final Supplier<Cell> cell;
  private final Completion completion;
  private boolean pending;
  private boolean showing;

  /** The owner decides when to {@link #enter}; a save, a run or an undo does so too. */
  public Typing(Text field, Supplier<Cell> cell) {
    this.field = field;
    this.cell = cell;
    completion = new Completion(field, before -> cell.get().proposer().propose(before));
    field.addModifyListener(event -> modified());
    field.addDisposeListener(event -> setPending(false));
  }

  /** Whether the list of Ctrl+Space is open, and so has the keys. */
  public boolean isCompleting() {
    return completion.isProposalPopupOpen();
  }

  public void complete() {
    completion.open();
  }

  /** Runs work when the focus has left the field, other than for the list of Ctrl+Space. */
  public void onLeave(Runnable work) {
    field.addListener(
        SWT.FocusOut,
        event -> {
          if (!isCompleting()) {
            work.run();
          }
        });
    completion.addContentProposalListener(
        new IContentProposalListener2() {
          @Override
          public void proposalPopupOpened(ContentProposalAdapter adapter) {}

          @Override
          public void proposalPopupClosed(ContentProposalAdapter adapter) {
            Ui.later(
                field,
                () -> {
                  if (!field.isFocusControl()) {
                    work.run();
                  }
                });
          }
        });
  }

  /** Shows the cell's value, unless that would wipe out typing. */
  public void show() {
    if (!pending) {
      Cell now = cell.get();
      showing = true;
      if (!typed().equals(now.text())) {
        field.setText(now.text());
      }
      showing = false;
      field.setMessage(now.hint());
      mask();
    }
  }

  /** Returns whether the field's text has been taken, or needed no taking. */
  public boolean enter() {
    if (pending) {
      pending = false;
      setPending(!cell.get().set(typed()));
    }
    return !pending;
  }

  public void discard() {
    setPending(false);
    show();
  }

  public boolean isPending() {
    return pending;
  }

  private String typed() {
    return field.getText().replace("\r\n", "\n");
  }

  private void modified() {
    if (showing) {
      return;
    }
    setPending(true);
    mask();
    Cell now = cell.get();
    Draft draft = now.draft();
    if (draft != null && !now.isSecret()) {
      draft.attempt(() -> now.set(typed()));
    }
  }

  private void mask() {
    if (cell.get().isSecret()) {
      field.setEchoChar(typed().startsWith("${") ? '\0' : '•');
    }
  }

  private void setPending(boolean now) {
    pending = now;
    Draft draft = cell.get().draft();
    if (draft != null) {
      draft.setTyping(this, now);
    }
  }
}
