package io.millrace.studio.app;

import static java.util.Objects.requireNonNull;

import io.millrace.model.project.Project;
import io.millrace.studio.Studio;
import io.millrace.studio.ui.Ui;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.eclipse.swt.widgets.DirectoryDialog;

/** Opens a project so that there is something to look at. */
public final class Workplace {
  private Workplace() {}

  /** Opens a project's folder, or a file with the project around it. */
  public static void open(Path path) {
    Studio.openProject(
        path,
        () -> {
          Project project = requireNonNull(Studio.project());

          Ui.background(
              "Cannot list the project's jobs",
              () -> Files.isRegularFile(path) ? List.of(path.toRealPath()) : project.jobs(),
              jobs -> showFirst(path, jobs));
        });
  }

  /** Asks for a project's folder, and opens it. */
  public static void browse() {
    DirectoryDialog dialog = new DirectoryDialog(Ui.shell());
    dialog.setText("Open Project");
    String folder = dialog.open();
    if (folder != null) {
      open(Path.of(folder));
    }
  }

  private static void showFirst(Path asked, List<Path> files) {
    boolean nothingOpen = Ui.page().getEditorReferences().length == 0;
    if (!files.isEmpty()
        && (nothingOpen || Objects.equals(asked.getFileName(), files.get(0).getFileName()))) {
      Studio.open(files.get(0));
    } else if (nothingOpen) {
      WelcomeEditor.open();
    }
  }
}
