package io.millrace.studio.app;

import io.millrace.model.project.Project;
import io.millrace.model.yaml.Scalar;
import io.millrace.model.yaml.YamlFile;
import io.millrace.studio.Installation;
import io.millrace.studio.RepositoryItem;
import io.millrace.studio.Studio;
import io.millrace.studio.repository.NewItemWizard;
import io.millrace.studio.repository.NewProjectWizard;
import io.millrace.studio.repository.TalendImportWizard;
import io.millrace.studio.ui.Icons;
import io.millrace.studio.ui.Layouts;
import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.Ui;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IEditorSite;
import org.eclipse.ui.IPersistableElement;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.part.EditorPart;
import org.jspecify.annotations.Nullable;

/** What a first start shows: how to begin, and the examples. */
public final class WelcomeEditor extends EditorPart {
  private static final String ID = "io.millrace.studio.welcome";
  private static final int WIDTH = 720;

  private ScrolledComposite scroller;
  private Composite page;

  private record Example(Path folder, String description) {}

  public static void open() {
    try {
      Ui.page().openEditor(new Input(), ID);
    } catch (PartInitException e) {
      Ui.showError("Cannot show the welcome page", e);
    }
  }

  @Override
  public void init(IEditorSite site, IEditorInput input) {
    setSite(site);
    setInput(input);
  }

  @Override
  public void createPartControl(Composite parent) {
    scroller = new ScrolledComposite(parent, SWT.V_SCROLL);
    Composite centring = new Composite(scroller, SWT.NONE);
    GridLayoutFactory.fillDefaults().margins(24, 28).applyTo(centring);
    scroller.setContent(centring);
    scroller.setExpandHorizontal(true);
    scroller.setExpandVertical(true);
    page = new Composite(centring, SWT.NONE);
    GridDataFactory.swtDefaults()
        .align(SWT.CENTER, SWT.TOP)
        .grab(true, true)
        .hint(WIDTH, SWT.DEFAULT)
        .applyTo(page);
    GridLayoutFactory.fillDefaults().numColumns(3).equalWidth(true).spacing(12, 12).applyTo(page);

    banner();
    if (Studio.project() != null) {
      new Card(
          page,
          "job",
          "New job",
          "Draw a job in this project.",
          () -> NewItemWizard.open(RepositoryItem.Kind.JOB, null));
    }
    new Card(
        page,
        "add",
        "New project",
        "Start a folder for jobs, schemas and connections.",
        () -> NewProjectWizard.open(null));
    new Card(
        page,
        "folder",
        "Open project",
        "Work on a folder of jobs that you have.",
        Workplace::browse);
    new Card(
        page,
        "folder",
        "Import from Talend",
        "Make a project of a workspace or an export.",
        TalendImportWizard::open);
    Ui.background("Cannot list the examples", WelcomeEditor::examples, this::offer);
  }

  private void banner() {
    Composite banner = new Composite(page, SWT.NONE);
    GridDataFactory.fillDefaults().span(3, 1).applyTo(banner);
    GridLayoutFactory.fillDefaults()
        .numColumns(2)
        .spacing(16, 0)
        .extendedMargins(0, 0, 0, 8)
        .applyTo(banner);
    Label logo = new Label(banner, SWT.NONE);
    logo.setImage(Icons.image("millrace", 56));
    GridDataFactory.swtDefaults().span(1, 2).applyTo(logo);
    Layouts.label(banner, "Millrace Studio").setFont(Look.font(10, SWT.BOLD));
    Look.styled(
        Layouts.label(banner, "Draw a job, press F6 to run it, and export it as a jar."), "muted");
  }

  private static List<Example> examples() throws IOException {
    Path folder = Installation.home().resolve("examples");
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> examples = Files.list(folder)) {
      return examples
          .filter(example -> Files.exists(example.resolve(Project.FILE)))
          .sorted()
          .map(WelcomeEditor::example)
          .toList();
    }
  }

  private static Example example(Path folder) {
    List<Path> files = new ArrayList<>(Project.around(folder).jobs());
    files.add(0, folder.resolve(Project.FILE));
    for (Path file : files) {
      if (YamlFile.read(file).root().at(List.of("description")) instanceof Scalar stated) {
        return new Example(folder, stated.text());
      }
    }
    return new Example(folder, "");
  }

  private void offer(List<Example> examples) {
    if (page.isDisposed()) {
      return;
    }
    if (!examples.isEmpty()) {
      Label heading = Layouts.label(page, "Start from an example");
      heading.setFont(Look.font(1, SWT.BOLD));
      GridDataFactory.fillDefaults().span(3, 1).indent(0, 10).applyTo(heading);
    }
    for (Example example : examples) {
      new Card(
          page,
          "job",
          String.valueOf(example.folder().getFileName()),
          example.description(),
          () -> NewProjectWizard.open(example.folder()));
    }
    scroller.setMinHeight(scroller.getContent().computeSize(SWT.DEFAULT, SWT.DEFAULT).y);
    scroller.layout(true, true);
  }

  @Override
  public void setFocus() {
    page.setFocus();
  }

  @Override
  public boolean isDirty() {
    return false;
  }

  @Override
  public boolean isSaveAsAllowed() {
    return false;
  }

  @Override
  public void doSave(IProgressMonitor monitor) {}

  @Override
  public void doSaveAs() {}

  private record Input() implements IEditorInput {
    @Override
    public boolean exists() {
      return false;
    }

    @Override
    public ImageDescriptor getImageDescriptor() {
      return Icons.descriptor("millrace");
    }

    @Override
    public String getName() {
      return "Welcome";
    }

    @Override
    public String getToolTipText() {
      return getName();
    }

    @Override
    public @Nullable IPersistableElement getPersistable() {
      return null;
    }

    @Override
    public <T> @Nullable T getAdapter(Class<T> adapter) {
      return null;
    }
  }
}
