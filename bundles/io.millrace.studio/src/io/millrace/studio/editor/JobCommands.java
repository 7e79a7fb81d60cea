package io.millrace.studio.editor;

import io.millrace.studio.RepositoryItem;
import io.millrace.studio.repository.NewItemWizard;
import io.millrace.studio.run.ExportDialog;
import io.millrace.studio.run.Runs;
import io.millrace.studio.ui.Ui;
import java.util.stream.Stream;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.commands.ExecutionException;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IWorkbenchCommandConstants;
import org.eclipse.ui.handlers.HandlerUtil;
import org.jspecify.annotations.Nullable;

/** Carries out the commands on the editor in front, whichever view has the focus. */
public final class JobCommands extends AbstractHandler {
  public static final String NEW = "io.millrace.studio.newJob";
  public static final String RUN = "io.millrace.studio.run";
  public static final String KILL = "io.millrace.studio.kill";
  public static final String EXPORT = "io.millrace.studio.export";
  public static final String ARRANGE = "io.millrace.studio.arrange";

  /** A dialog's fields keep their own undo. */
  @Override
  public boolean isHandled() {
    Shell active = Display.getCurrent() == null ? null : Display.getCurrent().getActiveShell();
    return active == null || active.equals(Ui.window().getShell());
  }

  @Override
  public @Nullable Object execute(ExecutionEvent event) throws ExecutionException {
    if (event.getCommand().getId().equals(NEW)) {
      NewItemWizard.open(RepositoryItem.Kind.JOB, null);
    } else if (HandlerUtil.getActiveEditor(event) instanceof BufferEditor editor) {
      switch (event.getCommand().getId()) {
        case IWorkbenchCommandConstants.EDIT_UNDO -> editor.undo();
        case IWorkbenchCommandConstants.EDIT_REDO -> editor.redo();
        case IWorkbenchCommandConstants.EDIT_FIND_AND_REPLACE -> editor.find();
        default -> execute(event.getCommand().getId(), (JobEditor) editor);
      }
    }
    return null;
  }

  /** A job reads contexts, routines and child jobs from disk, so their editors are saved too. */
  private static boolean saveAll(JobEditor front) {
    return front.save()
        && Stream.of(front.getSite().getPage().getDirtyEditors())
            .allMatch(other -> !(other instanceof BufferEditor editor) || editor.save());
  }

  private static void execute(String command, JobEditor editor) throws ExecutionException {
    switch (command) {
      case RUN -> {
        if (saveAll(editor)) {
          Runs.start(editor.job());
        }
      }
      case KILL -> Runs.kill(editor.job().file());
      case EXPORT -> {
        if (saveAll(editor)) {
          new ExportDialog(editor.getSite().getShell(), editor.job().project(), editor.job().file())
              .open();
        }
      }
      case ARRANGE -> editor.canvas().designer().arrange();
      default -> throw new ExecutionException("No such command: " + command);
    }
  }
}
