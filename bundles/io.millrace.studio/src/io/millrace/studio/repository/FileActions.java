package io.millrace.studio.repository;

import io.millrace.model.project.Project;
import io.millrace.studio.RepositoryItem;
import io.millrace.studio.RepositoryItem.Kind;
import io.millrace.studio.Studio;
import io.millrace.studio.diagram.DiagramEdits;
import io.millrace.studio.editor.FileInput;
import io.millrace.studio.text.TextFiles;
import io.millrace.studio.ui.Ui;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.ui.IEditorPart;
import org.jspecify.annotations.Nullable;

/** Duplicates, renames and deletes a file of the project. */
record FileActions(Project project, RepositoryItem item) {
  static final String NAME_RULE = "A name is made of letters, digits, spaces, '_', '-' and '.'.";

  void duplicate() {
    Path target = ask("Duplicate", "Name of the copy:");
    if (target != null) {
      Ui.background(
          "Cannot duplicate " + item.label(),
          () -> withOwnName(Files.copy(item.path(), prepared(target))),
          Studio::open);
    }
  }

  void rename() {

    Path target =
        ask(
            "Rename or Move",
            "New name, with a '/' after a group. Jobs that use the old name must be changed.");
    IEditorPart editor = Ui.page().findEditor(new FileInput(item.path()));
    if (target != null && (editor == null || Ui.page().closeEditor(editor, true))) {
      Ui.background(
          "Cannot rename " + item.label(),
          () -> withOwnName(Files.move(item.path(), prepared(target))),
          moved -> {
            if (editor != null) {
              Studio.open(moved);
            }
          });
    }
  }

  void delete() {
    String question =
        "Delete "
            + project.root().relativize(item.path())
            + " from the disk? This cannot be undone.";
    if (MessageDialog.open(
            MessageDialog.WARNING,
            Ui.shell(),
            "Delete",
            question,
            SWT.NONE,
            "Delete",
            IDialogConstants.CANCEL_LABEL)
        == 0) {
      Ui.background(
          "Cannot delete " + item.label(),
          () -> Files.deleteIfExists(item.path()),
          deleted ->
              Optional.ofNullable(Ui.page().findEditor(new FileInput(item.path())))
                  .ifPresent(editor -> Ui.page().closeEditor(editor, false)));
    }
  }

  private @Nullable Path ask(String title, String prompt) {
    InputDialog dialog = new InputDialog(Ui.shell(), title, prompt, item.name(), this::refusal);
    return dialog.open() == Window.OK ? fileNamed(dialog.getValue()) : null;
  }

  private @Nullable String refusal(String name) {
    if (!Project.isName(name.strip())) {
      return NAME_RULE;
    }
    return name.equals(item.name())
        ? ""
        : Studio.files().contains(fileNamed(name)) ? "This name is taken." : null;
  }

  private Path fileNamed(String name) {
    return item.kind().base(project).resolve(name.strip() + item.kind().ending());
  }

  private static Path prepared(Path target) throws IOException {
    Files.createDirectories(target.getParent());
    return target;
  }

  /** A job's name is also its jar's, so it follows the file's. */
  private Path withOwnName(Path file) throws IOException {
    String name = RepositoryItem.ofFile(project, file).label();
    if (item.kind() == Kind.JOB && !name.equals(item.label())) {
      TextFiles.write(file, new DiagramEdits(TextFiles.read(file)).named(name).text());
    }
    return file;
  }
}
