package io.millrace.studio.app;

import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IPerspectiveFactory;

/** Where the studio's views lie around the job editor. */
public final class DesignPerspective implements IPerspectiveFactory {
  static final String ID = "io.millrace.studio.perspective";

  @Override
  public void createInitialLayout(IPageLayout layout) {
    layout.setEditorAreaVisible(true);
  }
}
