package io.millrace.studio.run;

import static java.util.Objects.requireNonNullElse;

import io.millrace.model.project.Project;
import io.millrace.studio.MillraceCommand;
import io.millrace.studio.Studio;
import io.millrace.studio.ui.FolderField;
import io.millrace.studio.ui.Icons;
import io.millrace.studio.ui.Layouts;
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

/** Builds a job's standalone jar in a folder of the user's choice. */
public final class ExportDialog extends TitleAreaDialog {
  private static final String LAST_FOLDER = "exportFolder ";

  private final Project project;
  private final Path job;
  private FolderField folder;
  private Text result;

  public ExportDialog(Shell parent, Project project, Path job) {
    super(parent);
    this.project = project;
    this.job = job;
    setHelpAvailable(false);
  }

  @Override
  protected Control createDialogArea(Composite parent) {
    getShell().setText("Export Job");
    setTitle("Export as a standalone jar");
    setTitleImage(Icons.banner());
    setMessage(
        "The jar holds the job, its contexts and its libraries, and runs with java -jar. It holds no password.");
    Composite fields = Layouts.fields((Composite) super.createDialogArea(parent));
    String last = Studio.settings().get(LAST_FOLDER + project.root());
    folder =
        new FolderField(
            fields, "Folder", requireNonNullElse(last, project.root().resolve("dist").toString()));
    result = new Text(fields, SWT.READ_ONLY | SWT.MULTI | SWT.WRAP | SWT.V_SCROLL);
    GridDataFactory.fillDefaults().span(3, 1).grab(true, true).hint(560, 80).applyTo(result);
    result.setVisible(false);
    return fields;
  }

  @Override
  protected void createButtonsForButtonBar(Composite parent) {
    createButton(parent, IDialogConstants.OK_ID, "Export", true);
    createButton(parent, IDialogConstants.CANCEL_ID, "Close", false);
  }

  @Override
  protected void okPressed() {
    String target = folder.text();
    Studio.settings().put(LAST_FOLDER + project.root(), target);
    getButton(IDialogConstants.OK_ID).setEnabled(false);
    setMessage("Building…");
    Ui.background(
        () -> {
          MillraceCommand.Outcome built =
              MillraceCommand.in(project.root(), "build", Runs.argument(project, job), "-o", target)
                  .run();
          return built.orThrow() + built.errors();
        },
        said ->
            finished(
                "The jar is ready; run it with java -jar. In a jar, ${project} is the jar's own folder.",
                IMessageProvider.NONE,
                said),
        failure ->
            finished("The job cannot be exported.", IMessageProvider.ERROR, Ui.describe(failure)));
  }

  private void finished(String message, int kind, String details) {
    if (!result.isDisposed()) {
      setMessage(message, kind);
      result.setText(details.strip());
      result.setVisible(true);
      getButton(IDialogConstants.OK_ID).setEnabled(true);
      getShell()
          .setDefaultButton(
              getButton(
                  kind == IMessageProvider.ERROR
                      ? IDialogConstants.OK_ID
                      : IDialogConstants.CANCEL_ID));
    }
  }
}
