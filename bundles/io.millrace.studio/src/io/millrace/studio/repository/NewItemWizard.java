package io.millrace.studio.repository;

import io.millrace.model.project.Project;
import io.millrace.studio.RepositoryItem;
import io.millrace.studio.RepositoryItem.Kind;
import io.millrace.studio.Studio;
import io.millrace.studio.diagram.DiagramEdits;
import io.millrace.studio.ui.Icons;
import io.millrace.studio.ui.Layouts;
import io.millrace.studio.ui.Ui;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.eclipse.jface.wizard.Wizard;
import org.eclipse.jface.wizard.WizardPage;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/** Creates a job, a context or another file of the project, and opens it. */
public final class NewItemWizard extends Wizard {
  /** The folder that new jobs go into, in a project that has one. */
  static final String JOBS = "jobs";

  private final Project project;
  private final Kind kind;
  private final Page page;

  private NewItemWizard(Project project, Kind kind, String group) {
    this.project = project;
    this.kind = kind;
    page = new Page(group);
    setWindowTitle(title(kind));
    addPage(page);
  }

  public static String title(Kind kind) {
    return "New " + kind.title().substring(0, kind.title().length() - 1);
  }

  /** Opens the wizard for a kind: another plug-in's, if there is one. */
  public static void open(Kind kind, @Nullable Path folder) {
    Project project = Studio.project();
    if (project == null) {
      NewProjectWizard.open(null);
    } else if (Studio.extensions().stream()
        .noneMatch(extension -> extension.create(project, kind))) {
      String group = folder == null ? "" : RepositoryItem.ofFolder(project, kind, folder).name();
      boolean hasJobsFolder =
          Studio.files().stream().anyMatch(file -> file.startsWith(project.root().resolve(JOBS)));
      Ui.openWizard(
          new NewItemWizard(
              project, kind, group.isEmpty() && kind == Kind.JOB && hasJobsFolder ? JOBS : group));
    }
  }

  @Override
  public boolean performFinish() {
    Path file = page.file();
    String text = template(page.name.getText().strip());
    Ui.background(
        "Cannot create " + file.getFileName(),
        () -> {
          Files.createDirectories(file.getParent());
          return Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
        },
        Studio::open);
    return true;
  }

  private String template(String name) {
    return switch (kind) {
      case JOB -> new DiagramEdits("").named(name).text();
      case CONTEXT -> "# A value for each context parameter that differs here, as name: value\n";
      case SCHEMA -> "# A line for each column, as name: type\nid: long key\n";
      case CONNECTION ->
          "url: jdbc:postgresql://localhost/database\nuser: user\npassword: ${env:DB_PASSWORD}\n";
      case ROUTINE ->
          """
          import io.millrace.api.Pure;

          /** Functions for expressions, which call them as %1$s.trimmed(row.name). */
          public class %1$s {
            @Pure
            public static String trimmed(String text) {
              return text == null ? null : text.strip();
            }
          }
          """
              .formatted(name);
      case FILE -> "";
    };
  }

  private final class Page extends WizardPage {
    private final String initialGroup;
    private Text name;
    private Text group;

    Page(String initialGroup) {
      super("item", title(kind), Icons.bannerDescriptor());
      this.initialGroup = initialGroup;
      setDescription("Name the " + kind.noun() + ". A group is a folder of the project.");
    }

    @Override
    public void createControl(Composite parent) {
      Composite fields = Layouts.fields(parent);
      name = Layouts.field(fields, "Name", "");
      group = Layouts.field(fields, "Group", initialGroup);
      group.setMessage("none");
      name.addModifyListener(event -> validate());
      group.addModifyListener(event -> validate());
      setPageComplete(false);
      setControl(fields);
      name.setFocus();
    }

    Path file() {
      return kind.base(project)
          .resolve(group.getText().strip())
          .resolve(name.getText().strip() + kind.ending());
    }

    private void validate() {
      String typed = name.getText().strip();
      String folder = group.getText().strip();
      String error = null;
      if (kind == Kind.ROUTINE && !typed.matches("\\p{Lu}[\\p{L}\\p{Nd}_]*")) {
        error = "A routine is named like a Java class, such as TextTools.";
      } else if (typed.contains("/")
          || !Project.isName(folder.isEmpty() ? typed : folder + "/" + typed)) {
        error = FileActions.NAME_RULE;
      } else if (Studio.files().contains(file())) {
        error = "There is a " + kind.noun() + " of this name already.";
      }
      setErrorMessage(typed.isEmpty() ? null : error);
      setPageComplete(error == null);
    }
  }
}
