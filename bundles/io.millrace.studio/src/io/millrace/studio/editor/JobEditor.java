package io.millrace.studio.editor;

import static java.util.Objects.requireNonNull;

import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.project.Project;
import io.millrace.studio.OpenJob;
import io.millrace.studio.Studio;
import io.millrace.studio.canvas.JobCanvas;
import io.millrace.studio.canvas.Viewport;
import io.millrace.studio.problems.ProblemsView;
import io.millrace.studio.text.SourcePane;
import io.millrace.studio.text.Syntax;
import io.millrace.studio.ui.Layouts;
import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.Pages;
import io.millrace.studio.ui.Ui;
import java.nio.file.Path;
import org.eclipse.jface.text.Document;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IEditorSite;
import org.eclipse.ui.IPartListener2;
import org.eclipse.ui.IWorkbenchPartReference;
import org.eclipse.ui.PartInitException;
import org.jspecify.annotations.Nullable;

/** A job as a drawing, as its YAML and as the Java that it becomes. */
public final class JobEditor extends BufferEditor {
  public static final String ID = "io.millrace.studio.jobEditor";

  private final Document javaText = new Document();
  private final IPartListener2 frontListener = new FrontListener();
  private @Nullable OpenJob job;
  private Pages pages;
  private JobCanvas canvas;
  private SourcePane source;
  private SourcePane java;
  private Label status;

  @Override
  public void init(IEditorSite site, IEditorInput input) throws PartInitException {
    super.init(site, input);
    setPartName(input.getName().replace(Project.JOB_ENDING, ""));
    job = new OpenJob(buffer());
    site.getPage().addPartListener(frontListener);
  }

  public OpenJob job() {
    return requireNonNull(job);
  }

  public JobCanvas canvas() {
    return canvas;
  }

  @Override
  public void createPartControl(Composite parent) {
    Composite header = Layouts.strip(Layouts.column(parent), 4);
    Composite tabs = new Composite(header, SWT.NONE);
    status = Layouts.wide(Look.styled(new Label(header, SWT.NONE), "muted"));
    status.addListener(SWT.MouseDown, event -> Studio.showView(ProblemsView.ID));
    ToolBar design = new ToolBar(header, SWT.FLAT | SWT.RIGHT);
    fillActions(new ToolBar(header, SWT.FLAT | SWT.RIGHT));
    Look.rule(parent);
    new NoticeBar(parent, buffer());

    pages = new Pages(tabs, parent);
    canvas = new JobCanvas(pages.stack(), job());
    source = createSource(pages.stack(), Syntax.YAML);
    java = new SourcePane(pages.stack(), javaText, Syntax.JAVA);
    java.setEditable(false);
    pages.add("Design", canvas);
    pages.add("Source", source.control());
    pages.add("Java", java.control());
    fillDesignActions(design);
    pages.listeners().add(() -> design.setVisible(pages.shown().equals(canvas)));
    pages.listeners().add(this::refresh);
    job().listeners().add(parent, this::refresh);
  }

  /** Adds a component where there is room. */
  public void add(ComponentType type) {
    showDesign();
    canvas.designer().add(type, canvas.freeSpot(), null);
  }

  public void showDesign() {
    getSite().getPage().activate(this);
    pages.show(canvas);
    canvas.setFocus();
  }

  @Override
  public boolean isDirty() {
    return super.isDirty() || (job != null && job.isHalfTyped());
  }

  @Override
  public void setFocus() {
    pages.shown().setFocus();
  }

  @Override
  public void dispose() {
    if (job != null) {
      getSite().getPage().removePartListener(frontListener);
      if (job.equals(Studio.activeJob())) {
        Studio.setActiveJob(null);
      }
      job.close();
    }
    super.dispose();
  }

  @Override
  protected SourcePane showSource() {
    pages.show(source.control());
    return source;
  }

  @Override
  protected SourcePane paneToSearch() {
    return pages.shown().equals(java.control()) ? java : showSource();
  }

  @Override
  protected void flush() {
    job().flush();
  }

  private void fillActions(ToolBar bar) {
    ToolItem undo = Ui.button(bar, "undo", "Undo (Ctrl+Z)", this::undo);
    ToolItem redo = Ui.button(bar, "redo", "Redo (Ctrl+Y)", this::redo);
    Runnable enable =
        () -> {
          undo.setEnabled(buffer().canUndo() || job().isHalfTyped());
          redo.setEnabled(buffer().canRedo());
        };
    // Later, because the history notes a change only after the text has told of it.
    buffer().stateListeners().add(bar, () -> Ui.later(bar, enable));
    new ToolItem(bar, SWT.SEPARATOR);
    Ui.button(bar, "export", "Export as a standalone jar", () -> Ui.execute(JobCommands.EXPORT))
        .setText("Export");
    Ui.button(bar, "run", "Save and run (F6)", () -> Ui.execute(JobCommands.RUN)).setText("Run");
  }

  private void fillDesignActions(ToolBar bar) {
    Viewport viewport = canvas.viewport();
    ToolItem zoom = new ToolItem(bar, SWT.PUSH);
    zoom.setText("100%");
    zoom.setToolTipText("Natural size (Ctrl+0). Ctrl and the wheel zoom.");
    zoom.addListener(SWT.Selection, event -> viewport.setZoom(1));
    viewport.zoomListeners().add(() -> zoom.setText(Math.round(viewport.zoom() * 100) + "%"));
    Ui.button(bar, "fit", "Show the whole job (Ctrl+9)", viewport::fit);
    Ui.button(bar, "layout", "Arrange automatically", canvas.designer()::arrange);
  }

  private void refresh() {
    Path file = buffer().file();
    source.show(
        job().problems().stream()
            .filter(problem -> problem.position().file().equals(file))
            .toList());
    int count = job().problems().size();
    String unreadable = job().diagram().unreadable();
    String summary =
        count == 0 || job().diagram().nodes().isEmpty()
            ? ""
            : count == 1 ? "1 problem" : count + " problems";
    status.setText(
        unreadable == null
            ? summary
            : "The Source has a mistake: " + unreadable.replace("&", "&&"));
    Look.styled(status, "error");
    if (pages.shown().equals(java.control()) && !javaText.get().equals(job().javaSource())) {
      javaText.set(job().javaSource());
    }
  }

  /** Keeps {@link Studio#activeJob} on the editor in front, also while a view has the focus. */
  private final class FrontListener implements IPartListener2 {
    @Override
    public void partActivated(IWorkbenchPartReference part) {
      follow();
    }

    @Override
    public void partBroughtToTop(IWorkbenchPartReference part) {
      follow();
    }

    @Override
    public void partVisible(IWorkbenchPartReference part) {
      follow();
    }

    private void follow() {
      Studio.setActiveJob(
          getSite().getPage().getActiveEditor() instanceof JobEditor front ? front.job() : null);
    }
  }
}
