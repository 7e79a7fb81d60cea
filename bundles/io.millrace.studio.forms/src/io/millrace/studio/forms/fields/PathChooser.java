package io.millrace.studio.forms.fields;

import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.Role;
import io.millrace.model.plan.Parameter;
import io.millrace.studio.forms.data.Draft;
import io.millrace.studio.forms.data.Slot;
import io.millrace.studio.forms.grid.Cell;
import io.millrace.studio.ui.Ui;
import io.millrace.support.text.Template;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.FileDialog;
import org.jspecify.annotations.Nullable;

/** Finds the files that path settings name, and spells chosen ones so that a job can move. */
public final class PathChooser {
  private static final String PROJECT = "${" + Template.PROJECT + "}";
  private static final int MOST_ROUNDS = 8;

  private PathChooser() {}

  static void choose(Slot slot, Cell cell) {
    Draft draft = slot.draft();
    ComponentType type = draft.scope().type();
    String name = slot.name().toLowerCase(Locale.ROOT);
    Path current = resolve(draft, slot.text());
    Path folder =
        current == null || current.getParent() == null
            ? draft.project().root()
            : current.getParent();
    String chosen;
    if (name.endsWith("directory") || name.endsWith("folder")) {
      DirectoryDialog dialog = new DirectoryDialog(Ui.shell());
      dialog.setFilterPath(folder.toString());
      chosen = dialog.open();
    } else {
      boolean written = type != null && type.role() == Role.SINK && name.equals("path");
      FileDialog dialog = new FileDialog(Ui.shell(), written ? SWT.SAVE : SWT.OPEN);
      dialog.setFilterPath(folder.toString());
      chosen = dialog.open();
    }
    if (chosen != null) {
      cell.set(draft.project().spell(Path.of(chosen)));
    }
  }

  /** The local file that a path names under the context's defaults, if that can be told. */
  public static @Nullable Path resolve(Draft draft, String text) {
    String path = text;
    for (int round = 0; round < MOST_ROUNDS && path.contains("${"); round++) {
      for (Parameter parameter : draft.scope().parameters()) {
        if (parameter.defaultValue() != null) {
          path = path.replace("${" + parameter.name() + "}", parameter.defaultValue());
        }
      }
      path = path.replace(PROJECT, draft.project().root().toString());
    }
    try {
      return path.isEmpty() || path.contains("${") || path.contains("://")
          ? null
          : draft.project().root().resolve(path).normalize();
    } catch (InvalidPathException notAFile) {
      return null;
    }
  }
}
