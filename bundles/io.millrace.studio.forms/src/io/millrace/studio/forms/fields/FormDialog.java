package io.millrace.studio.forms.fields;

import io.millrace.studio.forms.data.Draft;
import io.millrace.studio.ui.Layouts;
import java.util.List;
import java.util.function.Supplier;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.swt.widgets.Composite;

/** A form for what does not fit into a table's row. Its changes are made at once, as elsewhere. */
public final class FormDialog extends SheetDialog {
  private final Draft draft;
  private final Supplier<List<Row>> rows;

  public FormDialog(String title, Draft draft, Supplier<List<Row>> rows) {
    super(title, 900, 520);
    this.draft = draft;
    this.rows = rows;
  }

  @Override
  protected void fill(Composite column) {
    Form form = new Form(column, draft, rows);
    Layouts.filling(form.control());
    form.refresh();
  }

  @Override
  protected void createButtonsForButtonBar(Composite parent) {
    createButton(parent, IDialogConstants.OK_ID, IDialogConstants.CLOSE_LABEL, true);
  }

  @Override
  public boolean close() {
    draft.flushers().fire();
    return super.close();
  }
}
