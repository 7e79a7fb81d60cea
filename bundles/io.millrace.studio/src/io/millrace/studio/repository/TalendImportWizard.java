package io.millrace.studio.repository;

import io.millrace.migrate.Migration;
import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.talend.Report;
import io.millrace.migrate.talend.TalendImport;
import io.millrace.studio.app.Workplace;
import io.millrace.studio.ui.Columns;
import io.millrace.studio.ui.FolderField;
import io.millrace.studio.ui.Icons;
import io.millrace.studio.ui.Layouts;
import io.millrace.studio.ui.Ui;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.eclipse.jface.wizard.Wizard;
import org.eclipse.jface.wizard.WizardPage;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Label;
import org.jspecify.annotations.Nullable;

/** Makes a project of a Talend workspace, project or export, after showing what will come of it. */
public final class TalendImportWizard extends Wizard {
  private final SourcePage source = new SourcePage();
  private final JobsPage jobs = new JobsPage();
  private @Nullable TalendImport result;

  private TalendImportWizard() {
    setWindowTitle("Import from Talend");
    addPage(source);
    addPage(jobs);
  }

  public static void open() {
    Ui.openWizard(new TalendImportWizard());
  }

  @Override
  public boolean canFinish() {
    return result != null && source.isPageComplete();
  }

  @Override
  public boolean performFinish() {
    Migration migration = Objects.requireNonNull(result).migration();
    Path folder = Path.of(source.target.text());
    Ui.background(
        "Cannot write the project",
        () -> {
          Path clash = migration.clashIn(folder);
          if (clash != null) {
            throw new IOException(
                clash + " exists and differs, so nothing was written. Choose a new folder.");
          }
          migration.writeTo(folder);
          return folder;
        },
        Workplace::open);
    return true;
  }

  private final class SourcePage extends WizardPage {
    private FolderField from;
    private FolderField target;

    SourcePage() {
      super("source", "Import from Talend", Icons.bannerDescriptor());
      setDescription(
          "Name a workspace, a project's folder or a zip of exported items. It is only read.");
      setPageComplete(false);
    }

    @Override
    public void createControl(Composite parent) {
      Composite fields = Layouts.fields(parent);
      from = new FolderField(fields, "Talend's folder or zip", "");
      new Label(fields, SWT.NONE);
      Button zip = new Button(fields, SWT.PUSH);
      zip.setText("Choose a Zip File…");
      zip.addListener(SWT.Selection, event -> chooseZip());
      new Label(fields, SWT.NONE);
      target =
          new FolderField(
              fields,
              "New project",
              Path.of(System.getProperty("user.home"), "millrace-projects", "from-talend")
                  .toString());
      from.control().addModifyListener(event -> validate());
      target.control().addModifyListener(event -> validate());
      setControl(fields);
    }

    private void chooseZip() {
      FileDialog dialog = new FileDialog(getShell());
      dialog.setFilterExtensions(new String[] {"*.zip"});
      from.control().setText(Objects.requireNonNullElse(dialog.open(), from.text()));
    }

    private void validate() {
      result = null;
      String[] content = new File(target.text()).list();
      String error = null;
      if (!new File(from.text()).exists()) {
        error = "There is no such folder or file of Talend's.";
      } else if (!new File(target.text()).isAbsolute()) {
        error = "Give the new project's whole path.";
      } else if (content != null && content.length > 0) {
        error = "The new project's folder is not empty.";
      }
      setErrorMessage(error);
      setPageComplete(error == null);
    }
  }

  private final class JobsPage extends WizardPage {
    private Columns<Report.Entry> table;

    JobsPage() {
      super("jobs", "Jobs", Icons.bannerDescriptor());
    }

    @Override
    public void createControl(Composite parent) {
      table = new Columns<>(parent, Report.Entry.class);
      table.add("Job", 3, Report.Entry::job);
      table.add("State", 2, job -> job.state().toString());
      table.add("To do", 6, job -> String.join("; ", job.todo()));
      setControl(table.control());
    }

    @Override
    public void setVisible(boolean visible) {
      super.setVisible(visible);
      if (visible && result == null) {
        String from = source.from.text();
        setErrorMessage(null);
        setDescription("Reading " + from + "…");
        table.viewer().setInput(List.of());
        Ui.background(
            "Cannot read " + from,
            () -> read(from),
            show -> {
              if (!table.control().isDisposed() && from.equals(source.from.text())) {
                show.run();
              }
            });
      }
    }

    /** Returns what is then to be done on the page. */
    private Runnable read(String from) throws IOException {
      try {
        TalendImport read = TalendImport.of(Path.of(from));
        return () -> {
          result = read;
          setDescription(
              read.report().totals()
                  + ". "
                  + TalendImport.REPORT
                  + " in the new project will list the secrets to set.");
          table.viewer().setInput(read.report().entries());
          getContainer().updateButtons();
        };
      } catch (Untranslatable e) {
        return () -> setErrorMessage(from + ": " + e.getMessage());
      }
    }
  }
}
