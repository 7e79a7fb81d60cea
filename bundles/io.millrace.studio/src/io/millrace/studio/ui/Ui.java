package io.millrace.studio.ui;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.eclipse.core.commands.common.CommandException;
import org.eclipse.core.runtime.ILog;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.wizard.IWizard;
import org.eclipse.jface.wizard.WizardDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.TextTransfer;
import org.eclipse.swt.dnd.Transfer;
import org.eclipse.swt.graphics.TextLayout;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;
import org.eclipse.swt.widgets.Widget;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.handlers.IHandlerService;

/** Moves work off the UI thread and results back onto it, and makes the commonest widgets. */
public final class Ui {
  private static final ExecutorService WORKERS =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(work, "Millrace worker");
            thread.setDaemon(true);
            return thread;
          });

  private Ui() {}

  /** Runs work on the UI thread soon, unless the workbench has closed by then. */
  public static void later(Runnable work) {
    Display display = PlatformUI.getWorkbench().getDisplay();
    if (!display.isDisposed()) {
      display.asyncExec(work);
    }
  }

  /** Runs work on the UI thread soon, unless the widget is gone by then. */
  public static void later(Widget widget, Runnable work) {
    later(
        () -> {
          if (!widget.isDisposed()) {
            work.run();
          }
        });
  }

  public static void background(Runnable work) {
    WORKERS.execute(work);
  }

  /** Runs {@code work} on a worker thread, then one of the other two on the UI thread. */
  public static <T> void background(
      Callable<T> work, Consumer<T> done, Consumer<Throwable> failed) {
    background(
        () -> {
          try {
            T result = work.call();
            later(() -> done.accept(result));
          } catch (Exception | LinkageError | StackOverflowError e) {
            later(() -> failed.accept(e));
          }
        });
  }

  /** Likewise, but a failure is shown in a dialog under a title such as "Cannot save". */
  public static <T> void background(String failureTitle, Callable<T> work, Consumer<T> done) {
    background(work, done, failure -> showError(failureTitle, failure));
  }

  public static void showError(String title, Throwable failure) {
    MessageDialog.openError(shell(), title, describe(failure));
  }

  /** What went wrong, in words. */
  public static String describe(Throwable failure) {
    if (failure instanceof NoSuchFileException missing) {
      return missing.getFile() + " does not exist.";
    } else if (failure instanceof AccessDeniedException denied) {
      return "You have no permission for " + denied.getFile() + ".";
    } else if (failure instanceof FileAlreadyExistsException taken) {
      return taken.getFile() + " exists already.";
    }
    return requireNonNullElse(failure.getMessage(), failure.toString());
  }

  /** Records a fault of the studio itself in the workbench's log. */
  public static void log(String message, Throwable failure) {
    ILog.of(Ui.class).error(message, failure);
  }

  public static IWorkbenchWindow window() {
    IWorkbenchWindow active = PlatformUI.getWorkbench().getActiveWorkbenchWindow();
    return active != null ? active : PlatformUI.getWorkbench().getWorkbenchWindows()[0];
  }

  public static IWorkbenchPage page() {
    return window().getActivePage();
  }

  public static Shell shell() {
    Shell active = Display.getCurrent().getActiveShell();
    return active != null ? active : window().getShell();
  }

  /** Carries out a workbench command, as its key or menu entry would. */
  public static void execute(String command) {
    try {
      window().getService(IHandlerService.class).executeCommand(command, null);
    } catch (CommandException e) {
      log("Cannot carry out " + command, e);
    }
  }

  public static void openWizard(IWizard wizard) {
    WizardDialog dialog = new WizardDialog(shell(), wizard);
    dialog.setHelpAvailable(false);
    dialog.setMinimumPageSize(520, 120);
    dialog.open();
  }

  /** Ends a wrapped text with an ellipsis if it is higher than so many pixels. */
  public static void cutShort(TextLayout layout, int height) {
    int fitting = Math.max(1, height / Math.max(1, layout.getLineBounds(0).height));
    if (fitting < layout.getLineCount()) {
      layout.setText(
          layout.getText().substring(0, Math.max(0, layout.getLineOffsets()[fitting] - 3)) + "…");
    }
  }

  public static void copy(String text) {
    if (!text.isEmpty()) {
      Clipboard clipboard = new Clipboard(Display.getCurrent());
      clipboard.setContents(new Object[] {text}, new Transfer[] {TextTransfer.getInstance()});
      clipboard.dispose();
    }
  }

  /** The text on the clipboard; empty if it holds none. */
  public static String pasted() {
    Clipboard clipboard = new Clipboard(Display.getCurrent());
    try {
      return clipboard.getContents(TextTransfer.getInstance()) instanceof String text ? text : "";
    } finally {
      clipboard.dispose();
    }
  }

  /** A menu entry. It has no icon, because GTK indents only the entries that have one. */
  public static Action action(String text, Runnable work) {
    return new Action(text) {
      @Override
      public void run() {
        work.run();
      }
    };
  }

  public static ToolItem button(ToolBar bar, String icon, String tip, Runnable work) {
    ToolItem item = new ToolItem(bar, SWT.PUSH);
    item.setImage(Icons.image(icon));
    item.setDisabledImage(Icons.faded(icon));
    item.setToolTipText(tip);
    item.addListener(SWT.Selection, event -> work.run());
    return item;
  }
}
