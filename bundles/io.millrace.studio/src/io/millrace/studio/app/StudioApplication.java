package io.millrace.studio.app;

import io.millrace.studio.Installation;
import io.millrace.studio.text.FileBuffer;
import io.millrace.studio.ui.Ui;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.core.runtime.FileLocator;
import org.eclipse.equinox.app.IApplication;
import org.eclipse.equinox.app.IApplicationContext;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.PlatformUI;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.FrameworkUtil;

/** The stand-alone studio: a workbench with nothing of the Eclipse IDE in it. */
public final class StudioApplication implements IApplication {
  private static final String PROJECT_OPTION = "-project";

  @Override
  public Object start(IApplicationContext context) throws IOException {

    List<String> arguments =
        List.of((String[]) context.getArguments().get(IApplicationContext.APPLICATION_ARGS));
    int option = arguments.indexOf(PROJECT_OPTION);
    Path project =
        option < 0 || option + 1 == arguments.size() ? null : Path.of(arguments.get(option + 1));
    return run(project);
  }

  /** Makes this thread the UI thread until the window closes, and returns the exit code. */
  public static Object run(@Nullable Path project) throws IOException {
    Ui.background(Installation::catalogue);
    styleGtk();
    Display display = PlatformUI.createDisplay();

    try {
      int outcome = PlatformUI.createAndRunWorkbench(display, new StudioAdvisor(project));
      return outcome == PlatformUI.RETURN_RESTART ? EXIT_RESTART : EXIT_OK;
    } finally {
      FileBuffer.finishWriting();
      display.dispose();
    }
  }

  /** SWT hands this style sheet to GTK as the display opens. Other systems ignore it. */
  private static void styleGtk() throws IOException {
    URL sheet = FrameworkUtil.getBundle(StudioApplication.class).getEntry("css/gtk.css");
    System.setProperty(
        "org.eclipse.swt.internal.gtk.cssFile", FileLocator.toFileURL(sheet).getPath());
  }

  @Override
  public void stop() {
    if (PlatformUI.isWorkbenchRunning()) {
      Display.getDefault().syncExec(() -> PlatformUI.getWorkbench().close());
    }
  }
}
