package io.millrace.studio.app;

import io.millrace.studio.Studio;
import io.millrace.studio.run.Runs;
import io.millrace.studio.ui.Icons;
import io.millrace.studio.ui.Ui;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.dialogs.TrayDialog;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.application.ActionBarAdvisor;
import org.eclipse.ui.application.IActionBarConfigurer;
import org.eclipse.ui.application.IWorkbenchConfigurer;
import org.eclipse.ui.application.IWorkbenchWindowConfigurer;
import org.eclipse.ui.application.WorkbenchAdvisor;
import org.eclipse.ui.application.WorkbenchWindowAdvisor;
import org.eclipse.ui.contexts.IContextService;
import org.jspecify.annotations.Nullable;

/** Sets up the workbench and its one window, and opens the project. */
final class StudioAdvisor extends WorkbenchAdvisor {
  private static final Point LARGEST_WINDOW = new Point(1600, 1000);

  /** The keys that mean something else in the Eclipse IDE, which therefore lacks this context. */
  private static final String OWN_KEYS = "io.millrace.studio.standalone";

  private final @Nullable Path project;

  /** Without a project, the last one is opened. */
  StudioAdvisor(@Nullable Path project) {
    this.project = project;
  }

  @Override
  public String getInitialWindowPerspectiveId() {
    return DesignPerspective.ID;
  }

  @Override
  public void initialize(IWorkbenchConfigurer configurer) {
    configurer.setSaveAndRestore(true);
    TrayDialog.setDialogHelpAvailable(false);
  }

  @Override
  public WorkbenchWindowAdvisor createWorkbenchWindowAdvisor(IWorkbenchWindowConfigurer window) {
    return new WorkbenchWindowAdvisor(window) {
      @Override
      public void preWindowOpen() {
        Rectangle screen = Display.getCurrent().getPrimaryMonitor().getClientArea();
        window.setInitialSize(
            new Point(
                Math.min(screen.width, LARGEST_WINDOW.x),
                Math.min(screen.height, LARGEST_WINDOW.y)));
        window.setTitle(WindowTitle.PRODUCT);
        window.setShowCoolBar(false);
        window.setShowPerspectiveBar(false);
        window.setShowStatusLine(false);
      }

      @Override
      public void postWindowCreate() {
        Image[] icons = {
          Icons.image("millrace", 16), Icons.image("millrace", 48), Icons.image("millrace", 128)
        };
        Window.setDefaultImages(icons);
        window.getWindow().getShell().setImages(icons);
        WindowTitle.keepUp(window);
      }

      @Override
      public ActionBarAdvisor createActionBarAdvisor(IActionBarConfigurer bars) {
        return new MainMenu(bars);
      }
    };
  }

  @Override
  public void postStartup() {
    PlatformUI.getWorkbench().getService(IContextService.class).activateContext(OWN_KEYS);
    Optional.ofNullable(project)
        .or(() -> Studio.recentProjects().stream().findFirst().filter(Files::isDirectory))
        .ifPresentOrElse(Workplace::open, WelcomeEditor::open);
  }

  @Override
  public boolean preShutdown() {
    List<Path> running = Runs.running();
    if (!running.isEmpty()
        && !MessageDialog.openConfirm(
            Ui.shell(), "Exit", "A job is still running. Kill it and exit?")) {
      return false;
    }
    running.forEach(Runs::kill);
    return true;
  }
}
