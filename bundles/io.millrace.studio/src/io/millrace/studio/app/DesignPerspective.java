package io.millrace.studio.app;

import io.millrace.studio.palette.PaletteView;
import io.millrace.studio.problems.ProblemsView;
import io.millrace.studio.repository.RepositoryView;
import io.millrace.studio.run.HistoryView;
import io.millrace.studio.run.PreviewView;
import io.millrace.studio.run.RunView;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.ui.IFolderLayout;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IPerspectiveFactory;
import org.eclipse.ui.PlatformUI;

/** Where the studio's views lie around the job editor. */
public final class DesignPerspective implements IPerspectiveFactory {
  /** The view of a component's settings, which the forms plug-in provides. */
  public static final String COMPONENT_VIEW = "io.millrace.studio.forms.component";

  static final String ID = "io.millrace.studio.perspective";

  private static final int SIDE_VIEWS = 2;

  /** The installed views: the two at the sides, and then those below the editor. */
  static List<String> views() {
    return Stream.of(
            RepositoryView.ID,
            PaletteView.ID,
            COMPONENT_VIEW,
            RunView.ID,
            PreviewView.ID,
            ProblemsView.ID,
            HistoryView.ID)
        .filter(id -> PlatformUI.getWorkbench().getViewRegistry().find(id) != null)
        .toList();
  }

  @Override
  public void createInitialLayout(IPageLayout layout) {
    String editors = layout.getEditorArea();
    layout.createFolder("left", IPageLayout.LEFT, 0.155f, editors).addView(RepositoryView.ID);
    layout.createFolder("right", IPageLayout.RIGHT, 0.81f, editors).addView(PaletteView.ID);
    IFolderLayout bottom = layout.createFolder("bottom", IPageLayout.BOTTOM, 0.6f, editors);
    views().stream().skip(SIDE_VIEWS).forEach(bottom::addView);
    views().forEach(id -> layout.getViewLayout(id).setCloseable(false));
  }
}
