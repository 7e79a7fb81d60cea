package io.millrace.studio.repository;

import io.millrace.model.project.Project;
import io.millrace.studio.MillraceCommand;
import io.millrace.studio.app.Workplace;
import io.millrace.studio.ui.FolderField;
import io.millrace.studio.ui.Icons;
import io.millrace.studio.ui.Layouts;
import io.millrace.studio.ui.Ui;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.eclipse.jface.wizard.Wizard;
import org.eclipse.jface.wizard.WizardPage;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/** Creates a project folder: an empty one, or a copy of one of the examples. */
public final class NewProjectWizard extends Wizard {
  private final @Nullable Path example;
  private final Page page;

  private NewProjectWizard(@Nullable Path example) {
    this.example = example;
    page = new Page();
    setWindowTitle("New Project");
    addPage(page);
  }

  public static void open(@Nullable Path example) {
    Ui.openWizard(new NewProjectWizard(example));
  }

  @Override
  public boolean performFinish() {
    Path folder = page.folder();
    Ui.background("Cannot create the project", () -> create(folder), Workplace::open);
    return true;
  }

  private Path create(Path folder) throws IOException, InterruptedException {
    if (Files.exists(folder)) {
      try (Stream<Path> content = Files.list(folder)) {
        if (content.findAny().isPresent()) {
          throw new IOException(
              folder
                  + " is not empty. Choose another name, or open that folder with File > Open Project.");
        }
      }
    }
    Files.createDirectories(folder);
    if (example == null) {
      MillraceCommand.in(folder, "init", folder.toString()).run().orThrow();
      return folder;
    }
    try (Stream<Path> files = Files.walk(example)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = folder.resolve(example.relativize(file));
        Files.createDirectories(copy.getParent());
        // As a stream, so that the copy of a read-only installation can be edited.
        try (InputStream content = Files.newInputStream(file)) {
          Files.copy(content, copy);
        }
      }
    }
    return folder;
  }

  private final class Page extends WizardPage {
    private Text name;
    private FolderField location;

    Page() {
      super(
          "project", example == null ? "New Project" : "Copy an Example", Icons.bannerDescriptor());
      setDescription("A project is a folder of text files, ready for git.");
    }

    @Override
    public void createControl(Composite parent) {
      Composite fields = Layouts.fields(parent);
      name =
          Layouts.field(
              fields,
              "Name",
              example == null ? "my-project" : String.valueOf(example.getFileName()));
      location =
          new FolderField(
              fields,
              "Location",
              Path.of(System.getProperty("user.home"), "millrace-projects").toString());
      name.addModifyListener(event -> validate());
      location.control().addModifyListener(event -> validate());
      setControl(fields);
      name.selectAll();
      name.setFocus();
    }

    Path folder() {
      return Path.of(location.text()).resolve(name.getText().strip());
    }

    private void validate() {
      String error = null;
      if (!Project.isName(name.getText().strip())) {
        error = FileActions.NAME_RULE;
      } else if (!new File(location.text()).isAbsolute()) {
        error = "Give the location's whole path.";
      }
      setErrorMessage(error);
      setPageComplete(error == null);
    }
  }
}
