package io.millrace.studio.forms.schema;

import io.millrace.studio.forms.data.Words;
import io.millrace.studio.forms.fields.SheetDialog;
import io.millrace.studio.forms.grid.Grid;
import io.millrace.studio.forms.grid.GridActions;
import io.millrace.studio.ui.Layouts;
import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.Ui;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.ToolBar;
import org.jspecify.annotations.Nullable;

/** The schema editor. Its changes are saved together, by OK. */
final class SchemaDialog extends SheetDialog {
  private static final int TO_REPOSITORY = IDialogConstants.CLIENT_ID;

  /** Saves the columns, and runs {@code close} once they are safe. */
  interface Saver {
    void save(SchemaChange change, Runnable close);
  }

  private final SchemaSheet sheet;
  private final @Nullable SchemaSources sources;
  private final Saver saver;
  private Grid grid;
  private Label status;
  private String news = "";

  /** With no {@code sources}, the columns are only shown. */
  SchemaDialog(
      String title,
      Map<String, @Nullable Object> columns,
      @Nullable SchemaSources sources,
      Saver saver) {
    super(title, 980, 580);
    sheet = new SchemaSheet(columns, sources != null);
    this.sources = sources;
    this.saver = saver;
  }

  static void view(String title, Map<String, @Nullable Object> columns) {
    new SchemaDialog(title, columns, null, (change, close) -> close.run()).open();
  }

  @Override
  protected void fill(Composite column) {
    Composite header = Layouts.strip(column, 2);
    Composite body = Layouts.filling(new Composite(column, SWT.NONE));
    GridLayoutFactory.fillDefaults().margins(8, 0).applyTo(body);
    grid = Layouts.filling(new Grid(body, 1, true, () -> sheet));
    status = Layouts.wide(new Label(Layouts.strip(column, 1), SWT.WRAP));
    if (sources != null) {
      ToolBar rows = Layouts.wide(new ToolBar(header, SWT.FLAT));
      GridActions.addButtons(rows, grid);
      addUndo(rows, () -> change(sheet::undo), () -> change(sheet::redo));
      ToolBar tools = new ToolBar(header, SWT.FLAT | SWT.RIGHT);
      SchemaSources.Receiver receiver = new SchemaSources.Receiver(this::tell, this::receive);
      Ui.button(
              tools,
              "file",
              "Take the columns that a file seems to have",
              () -> sources.guess(receiver))
          .setText("Guess from File");
      Ui.button(
              tools,
              "table",
              "Take the columns of a database table",
              () -> sources.retrieve(receiver))
          .setText("Retrieve from Table");
    }
    grid.listeners().add(status, this::showStatus);
    grid.select(sheet.grows() ? sheet.size() : 0, 0, SWT.NONE);
    grid.forceFocus();
  }

  @Override
  protected void createButtonsForButtonBar(Composite parent) {
    if (sources == null) {
      createButton(parent, IDialogConstants.OK_ID, IDialogConstants.CLOSE_LABEL, true);
      return;
    }
    if (sources.isBuiltIn()) {
      createButton(parent, TO_REPOSITORY, "Save to Repository…", false);
    }
    super.createButtonsForButtonBar(parent);
  }

  @Override
  protected void buttonPressed(int button) {
    if (button == IDialogConstants.CANCEL_ID) {
      close();
    } else if (grid.finishEditing()
        && (sources == null || sources.chooseHome(button == TO_REPOSITORY))) {
      saver.save(sheet.result(), super::close);
    }
  }

  @Override
  protected void handleShellCloseEvent() {
    grid.finishEditing();
    if (!sheet.isChanged()) {
      close();
      return;
    }
    int choice =
        MessageDialog.open(
            MessageDialog.QUESTION,
            getShell(),
            "Unsaved Columns",
            "Save the changes to the schema?",
            SWT.NONE,
            "Save",
            "Discard",
            IDialogConstants.CANCEL_LABEL);
    if (choice == 0 || choice == 1) {
      buttonPressed(choice == 0 ? IDialogConstants.OK_ID : IDialogConstants.CANCEL_ID);
    }
  }

  private void change(Runnable work) {
    if (grid.finishEditing()) {
      work.run();
      grid.refresh();
    }
  }

  private void receive(Map<String, @Nullable Object> columns) {
    if (!grid.isDisposed()) {
      change(() -> sheet.replace(columns));
      grid.select(0, 0, SWT.NONE);
    }
  }

  private void tell(String message) {
    news = message;
    if (!status.isDisposed()) {
      showStatus();
    }
  }

  private void showStatus() {
    Optional<String> problem = sheet.problem();
    String text = Words.literal(problem.orElse(Words.count(sheet.size(), "column") + ". " + news));
    if (!text.equals(status.getText())) {
      status.setText(text);
      Look.styled(status, problem.isPresent() ? "error" : "muted");
      status.requestLayout();
    }
  }
}
