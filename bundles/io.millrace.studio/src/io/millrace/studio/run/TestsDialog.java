package io.millrace.studio.run;

import io.millrace.model.project.Project;
import io.millrace.studio.MillraceCommand;
import io.millrace.studio.ui.Icons;
import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.Ui;
import java.nio.file.Path;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.IMessageProvider;
import org.eclipse.jface.dialogs.TitleAreaDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** Runs the job tests of a file or folder, and shows how they went. */
public final class TestsDialog extends TitleAreaDialog {
  public static final String ENDING = ".test.yaml";

  private final Project project;
  private final Path target;
  private Text result;

  public TestsDialog(Shell parent, Project project, Path target) {
    super(parent);
    this.project = project;
    this.target = target;
    setHelpAvailable(false);
    setShellStyle(SWT.SHELL_TRIM | SWT.MODELESS);
    setBlockOnOpen(false);
  }

  @Override
  protected Control createDialogArea(Composite parent) {
    getShell().setText("Job Tests");
    setTitle("Tests of " + target.getFileName());
    setTitleImage(Icons.banner());
    Composite area = (Composite) super.createDialogArea(parent);
    result = new Text(area, SWT.READ_ONLY | SWT.MULTI | SWT.H_SCROLL | SWT.V_SCROLL);
    result.setFont(Look.monospace());
    GridDataFactory.fillDefaults().grab(true, true).hint(760, 300).applyTo(result);
    return area;
  }

  @Override
  protected void createButtonsForButtonBar(Composite parent) {
    createButton(parent, IDialogConstants.OK_ID, "Run Again", true);
    createButton(parent, IDialogConstants.CANCEL_ID, "Close", false);
    Ui.later(parent, this::okPressed);
  }

  @Override
  protected void okPressed() {
    if (!Ui.page().saveAllEditors(false)) {
      return;
    }
    getButton(IDialogConstants.OK_ID).setEnabled(false);
    setMessage("Running…");
    Ui.background(
        () -> MillraceCommand.in(project, "test", target.toString()).run(),
        outcome -> finished(outcome.exitCode(), outcome.errors()),
        failure -> finished(-1, Ui.describe(failure)));
  }

  private void finished(int exitCode, String said) {
    if (!result.isDisposed()) {
      switch (exitCode) {
        case 0 -> setMessage("All tests passed.", IMessageProvider.NONE);
        case 1 -> setMessage("Not all tests passed.", IMessageProvider.ERROR);
        default -> setMessage("No test has run.", IMessageProvider.ERROR);
      }
      result.setText(said.strip());
      getButton(IDialogConstants.OK_ID).setEnabled(true);
    }
  }
}
