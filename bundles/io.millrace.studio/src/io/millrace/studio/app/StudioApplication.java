package io.millrace.studio.app;

import org.eclipse.equinox.app.IApplication;
import org.eclipse.equinox.app.IApplicationContext;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.application.WorkbenchAdvisor;

/** The stand-alone studio: a workbench with nothing of the Eclipse IDE in it. */
public final class StudioApplication implements IApplication {
  @Override
  public Object start(IApplicationContext context) {
    Display display = PlatformUI.createDisplay();
    try {
      int outcome =
          PlatformUI.createAndRunWorkbench(
              display,
              new WorkbenchAdvisor() {
                @Override
                public String getInitialWindowPerspectiveId() {
                  return DesignPerspective.ID;
                }
              });
      return outcome == PlatformUI.RETURN_RESTART ? EXIT_RESTART : EXIT_OK;
    } finally {
      display.dispose();
    }
  }

  @Override
  public void stop() {
    if (PlatformUI.isWorkbenchRunning()) {
      Display.getDefault().syncExec(() -> PlatformUI.getWorkbench().close());
    }
  }
}
