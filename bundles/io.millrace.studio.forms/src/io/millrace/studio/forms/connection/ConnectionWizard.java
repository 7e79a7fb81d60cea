package io.millrace.studio.forms.connection;

import static java.util.Objects.requireNonNull;

import io.millrace.model.catalogue.RecordType;
import io.millrace.model.edit.YamlWriter;
import io.millrace.model.project.Project;
import io.millrace.studio.Studio;
import io.millrace.studio.forms.data.ProjectFiles;
import io.millrace.studio.forms.fields.Fields;
import io.millrace.studio.forms.fields.SheetDialog;
import io.millrace.studio.forms.schema.RepositorySchema;
import io.millrace.studio.ui.Icons;
import io.millrace.studio.ui.Layouts;
import io.millrace.studio.ui.Ui;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.wizard.Wizard;
import org.eclipse.jface.wizard.WizardDialog;
import org.eclipse.jface.wizard.WizardPage;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** Creates or changes a file of {@code connections}, with a form derived from its record. */
public final class ConnectionWizard extends Wizard {
  private final Project project;
  private final @Nullable String existing;
  private final Map<String, @Nullable Object> read;
  private final Consumer<String> saved;
  private final ConnectionPage page;
  private boolean saving;

  private ConnectionWizard(
      Project project,
      @Nullable String existing,
      ConnectionKind kind,
      Map<String, @Nullable Object> keys,
      Consumer<String> saved) {
    this.project = project;
    this.existing = existing;
    this.saved = saved;
    read = keys;
    setWindowTitle(existing == null ? "New Connection" : "Connection " + existing);
    page = new ConnectionPage(project, existing, kind, keys);
    addPage(page);
    addPage(new TablesPage());
  }

  /** Returns false if no installed component has connections. */
  public static boolean create(Project project) {
    List<ConnectionKind> kinds = ConnectionKind.all();
    if (!kinds.isEmpty()) {
      new ConnectionWizard(project, null, kinds.get(0), Map.of(), name -> {}).open();
    }
    return !kinds.isEmpty();
  }

  /** Starts from a built-in connection's keys, and tells {@code saved} the new file's name. */
  public static void create(
      Project project,
      RecordType type,
      Map<String, @Nullable Object> keys,
      Consumer<String> saved) {
    ConnectionKind.all().stream()
        .filter(kind -> kind.type().equals(type))
        .findFirst()
        .ifPresent(kind -> new ConnectionWizard(project, null, kind, keys, saved).open());
  }

  public static void edit(Project project, String name) {
    Ui.background(
        () -> ProjectFiles.content(project, Project.CONNECTIONS, name),
        keys ->
            new ConnectionWizard(
                    project, name, ConnectionKind.fitting(keys.keySet()), keys, any -> {})
                .open(),
        failure -> {
          Ui.showError("Cannot read the connection", failure);
          if (ProjectFiles.names(project, Project.CONNECTIONS).contains(name)) {
            Studio.open(project.file(Project.CONNECTIONS, name));
          }
        });
  }

  /** The wizard stays open until the file has been written, so that a failure loses nothing. */
  @Override
  public boolean performFinish() {
    ConnectionDraft draft = page.draft();
    draft.flushers().fire();
    String name = page.name();
    Map<String, @Nullable Object> keys = draft.keys();
    Path file = project.file(Project.CONNECTIONS, name);
    if (!saving && page.hasRequiredSettings()) {
      saving = true;
      Ui.background(
          () -> {
            if (existing == null) {
              ProjectFiles.create(file, YamlWriter.write(keys));
            } else {
              ProjectFiles.update(file, read, List.of(keys));
            }
            return name;
          },
          written -> {
            if (getContainer() instanceof WizardDialog dialog) {
              dialog.close();
            }
            draft.storePasswords();
            saved.accept(name);
          },
          failure -> {
            saving = false;
            Ui.showError("Cannot save the connection", failure);
          });
    }
    return false;
  }

  private void open() {
    WizardDialog dialog =
        new WizardDialog(Ui.shell(), this) {
          @Override
          protected void handleShellCloseEvent() {
            if (isUnchanged()
                || MessageDialog.openQuestion(
                    getShell(), "Unsaved Connection", "Discard what you have entered?")) {
              super.handleShellCloseEvent();
            }
          }
        };
    dialog.setHelpAvailable(false);
    dialog.setPageSize(880, 420);
    dialog.open();
  }

  private boolean isUnchanged() {
    page.draft().flushers().fire();
    return page.draft().keys().equals(read) && !page.draft().hasNewPasswords();
  }

  private final class TablesPage extends WizardPage {
    private TableBrowser browser;

    TablesPage() {
      super("tables", "Tables", Icons.bannerDescriptor());
      setDescription(
          "After Finish, drag a table from the Repository onto a job to read or write it.");
    }

    @Override
    public void createControl(Composite parent) {
      Composite column = SheetDialog.surface(parent);
      browser = new TableBrowser(column);
      Button save =
          Fields.button(Layouts.strip(column, 1), "Save Columns as a Schema…", this::saveSchema);
      save.setEnabled(false);
      browser.listeners().add(() -> save.setEnabled(!browser.columns().isEmpty()));
      setControl(column.getParent());
    }

    @Override
    public void setVisible(boolean visible) {
      super.setVisible(visible);
      if (visible) {
        page.draft().flushers().fire();
        browser.browse(page.draft().ref(), "");
      }
    }

    private void saveSchema() {
      String name = RepositorySchema.askName(project, requireNonNull(browser.table()).name());
      if (name != null) {
        RepositorySchema.create(
            project,
            name,
            browser.columns(),
            () -> browser.tell("Saved the schema " + name + ".", "muted"));
      }
    }
  }
}
