package io.millrace.studio.repository;

import io.millrace.model.project.Project;
import io.millrace.studio.RepositoryItem;
import io.millrace.studio.RepositoryItem.Kind;
import io.millrace.studio.Studio;
import io.millrace.studio.canvas.Drops;
import io.millrace.studio.editor.JobCommands;
import io.millrace.studio.editor.JobEditor;
import io.millrace.studio.run.TestsDialog;
import io.millrace.studio.ui.DragOut;
import io.millrace.studio.ui.Icons;
import io.millrace.studio.ui.Layouts;
import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.SharpIcons;
import io.millrace.studio.ui.Ui;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BiConsumer;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.jface.viewers.ColumnLabelProvider;
import org.eclipse.jface.viewers.ColumnViewerToolTipSupport;
import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.ui.part.ViewPart;
import org.jspecify.annotations.Nullable;

/** The open project: its jobs, connections, schemas, contexts, routines and data files. */
public final class RepositoryView extends ViewPart {
  public static final String ID = "io.millrace.studio.repository";

  private static final int DRAGGED_SIZE = 28;

  private Text search;
  private TreeViewer viewer;
  private RepositoryTree tree;
  private final Set<Object> seenFolders = new HashSet<>();

  @Override
  public void createPartControl(Composite parent) {
    Composite header = Layouts.strip(Layouts.column(parent), 2);
    search = Layouts.searchField(header, "Find");
    Ui.button(
        new ToolBar(header, SWT.FLAT),
        "add",
        "New job (Ctrl+N)",
        () -> NewItemWizard.open(Kind.JOB, null));
    viewer = new TreeViewer(parent, SWT.SINGLE | SWT.V_SCROLL | SWT.NO_SCROLL);
    SharpIcons.draw(Layouts.filling(viewer.getTree()));
    tree = new RepositoryTree(viewer);
    viewer.setUseHashlookup(true);
    viewer.setContentProvider(tree);
    viewer.setLabelProvider(new Labels());
    viewer.setInput(this);
    ColumnViewerToolTipSupport.enableFor(viewer);
    DragOut.enable(
        viewer,
        element -> element instanceof RepositoryItem item && Drops.accepts(item),
        item -> Icons.image(icon((RepositoryItem) item), DRAGGED_SIZE));

    viewer.addDoubleClickListener(event -> withSelected(this::open));
    viewer
        .getTree()
        .addListener(
            SWT.Expand,
            event -> {
              if (RepositoryTree.isConnection(event.item.getData())) {
                tree.loadTables((RepositoryItem) event.item.getData());
              }
            });
    viewer
        .getTree()
        .addListener(
            SWT.KeyDown,
            event -> withSelected((project, item) -> key(event.keyCode, project, item)));
    MenuManager menu = new MenuManager();
    menu.setRemoveAllWhenShown(true);
    menu.addMenuListener(
        manager -> withSelected((project, item) -> fillMenu(manager, project, item)));
    viewer.getTree().setMenu(menu.createContextMenu(viewer.getTree()));

    search.addModifyListener(event -> refresh());
    Studio.fileListeners().add(parent, this::refresh);
    refresh();
  }

  @Override
  public void setFocus() {
    viewer.getTree().setFocus();
  }

  private void refresh() {
    tree.show(Studio.project(), Studio.files(), search.getText().strip());
    for (Object folder : tree.folders()) {
      boolean opensByItself =
          ((RepositoryItem) folder).kind() != Kind.FILE
              || ((RepositoryItem) folder).name().isEmpty();
      if ((seenFolders.add(folder) && opensByItself) || !search.getText().isBlank()) {
        viewer.expandToLevel(folder, 1);
      }
    }
  }

  private void withSelected(BiConsumer<Project, RepositoryItem> work) {
    Project project = Studio.project();
    if (project != null
        && viewer.getStructuredSelection().getFirstElement() instanceof RepositoryItem item) {
      work.accept(project, item);
    }
  }

  private void open(Project project, RepositoryItem item) {
    if (item.folder()) {
      viewer.setExpandedState(item, !viewer.getExpandedState(item));
    } else if (Studio.extensions().stream().noneMatch(extension -> extension.open(project, item))
        && item.table() == null) {
      Studio.open(item.path());
    }
  }

  private static void key(int key, Project project, RepositoryItem item) {
    if (item.folder() || item.table() != null) {
      return;
    }
    if (key == SWT.DEL) {
      new FileActions(project, item).delete();
    } else if (key == SWT.F2) {
      new FileActions(project, item).rename();
    }
  }

  private void fillMenu(IMenuManager menu, Project project, RepositoryItem item) {
    boolean file = !item.folder() && item.table() == null;
    if (file) {
      menu.add(Ui.action("&Open", () -> open(project, item)));
    }

    if (file && item.kind() == Kind.JOB) {
      menu.add(Ui.action("E&xport…", () -> export(item)));
    }
    if (item.kind() == Kind.JOB || item.path().toString().endsWith(TestsDialog.ENDING)) {
      menu.add(
          Ui.action("Run &Tests", () -> new TestsDialog(Ui.shell(), project, item.path()).open()));
    }
    Studio.extensions().forEach(extension -> extension.fillRepositoryMenu(menu, project, item));
    menu.add(new Separator());
    if (item.kind() != Kind.FILE) {
      Path folder = item.folder() ? item.path() : item.path().getParent();
      menu.add(
          Ui.action(
              "&" + NewItemWizard.title(item.kind()) + "…",
              () -> NewItemWizard.open(item.kind(), folder)));
    }
    if (file) {
      FileActions actions = new FileActions(project, item);
      menu.add(new Separator());
      menu.add(Ui.action("D&uplicate…", actions::duplicate));
      menu.add(Ui.action("Rena&me or Move…\tF2", actions::rename));
      menu.add(Ui.action("&Delete…\tDel", actions::delete));
    }
  }

  private static String icon(RepositoryItem item) {
    return item.folder() ? "folder" : item.table() != null ? "table" : item.kind().noun();
  }

  private static void export(RepositoryItem job) {
    if (Studio.open(job.path()) instanceof JobEditor editor) {
      editor.job().whenCurrent(() -> Ui.execute(JobCommands.EXPORT));
    }
  }

  private static final class Labels extends ColumnLabelProvider {
    @Override
    public String getText(Object element) {
      return element instanceof RepositoryItem item
          ? item.label()
          : ((RepositoryTree.Remark) element).text().replaceAll("\\R", " ");
    }

    @Override
    public @Nullable String getToolTipText(Object element) {
      return element instanceof RepositoryTree.Remark remark ? remark.text() : null;
    }

    @Override
    public @Nullable Image getImage(Object element) {
      if (!(element instanceof RepositoryItem item) || isSection(item)) {
        return null;
      }
      return Icons.image(icon(item));
    }

    @Override
    public @Nullable Font getFont(Object element) {
      return element instanceof RepositoryItem item && isSection(item)
          ? Look.font(0, SWT.BOLD)
          : null;
    }

    private static boolean isSection(RepositoryItem item) {
      return item.folder() && item.name().isEmpty();
    }
  }
}
