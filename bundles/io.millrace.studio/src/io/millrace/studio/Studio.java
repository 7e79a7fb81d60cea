package io.millrace.studio;

import static java.util.Objects.requireNonNullElse;

import io.millrace.model.Position;
import io.millrace.model.project.Project;
import io.millrace.studio.editor.BufferEditor;
import io.millrace.studio.editor.FileInput;
import io.millrace.studio.editor.JobEditor;
import io.millrace.studio.editor.TextEditor;
import io.millrace.studio.ui.Listeners;
import io.millrace.studio.ui.Ui;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.Platform;
import org.eclipse.jface.dialogs.IDialogSettings;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IEditorReference;
import org.eclipse.ui.IViewPart;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.FrameworkUtil;

/** The open project and the job being worked on. UI thread only, {@link #extensions} aside. */
public final class Studio {
  private static final String RECENT = "recentProjects";
  private static final int MOST_RECENT = 6;
  private static final Listeners PROJECT_LISTENERS = new Listeners();
  private static final Listeners FILE_LISTENERS = new Listeners();
  private static final Listeners JOB_LISTENERS = new Listeners();
  private static final Listeners PROBLEM_LISTENERS = new Listeners();

  private static @Nullable List<StudioExtension> extensions;
  private static @Nullable Project project;
  private static @Nullable ProjectWatcher watcher;
  private static List<Path> files = List.of();
  private static @Nullable OpenJob activeJob;

  private Studio() {}

  public static @Nullable Project project() {
    return project;
  }

  /** The project's files as last listed, hidden ones aside. */
  public static List<Path> files() {
    return files;
  }

  /** Told when {@link #files} changes. */
  public static Listeners fileListeners() {
    return FILE_LISTENERS;
  }

  /** Told when another project is opened, and when what its jobs are made from changes on disk. */
  public static Listeners projectListeners() {
    return PROJECT_LISTENERS;
  }

  /** The job whose editor is in front. */
  public static @Nullable OpenJob activeJob() {
    return activeJob;
  }

  /** Told when another job becomes the active one, and of all that the active one tells. */
  public static Listeners jobListeners() {
    return JOB_LISTENERS;
  }

  /** Told when any open job has been checked or closed. */
  public static Listeners problemListeners() {
    return PROBLEM_LISTENERS;
  }

  /** For the job editor, as it comes to the front or leaves it. */
  public static void setActiveJob(@Nullable OpenJob job) {
    if (!Objects.equals(job, activeJob)) {
      activeJob = job;
      JOB_LISTENERS.fire();
    }
  }

  /** The jobs in editors. Change one of these through its {@link OpenJob}, not through its file. */
  public static List<OpenJob> openJobs() {
    List<OpenJob> jobs = new ArrayList<>();
    IWorkbenchPage page = Ui.page();
    for (IEditorReference reference :
        page == null ? new IEditorReference[0] : page.getEditorReferences()) {
      if (reference.getEditor(false) instanceof JobEditor editor) {
        jobs.add(editor.job());
      }
    }
    return jobs;
  }

  /** Opens the project around a folder or file, and closes the editors of files outside it. */
  public static void openProject(Path path, Runnable opened) {
    Ui.background(
        "Cannot open the project",
        () -> Project.around(path.toRealPath()),
        found -> {
          if (closeEditorsOutside(found.root())) {
            show(found);
            opened.run();
          }
        });
  }

  /** The folders of the projects opened last, the latest first. */
  public static List<Path> recentProjects() {
    return Stream.of(requireNonNullElse(settings().getArray(RECENT), new String[0]))
        .map(Path::of)
        .toList();
  }

  /** What the studio remembers from one start to the next. */
  public static IDialogSettings settings() {
    return PlatformUI.getDialogSettingsProvider(FrameworkUtil.getBundle(Studio.class))
        .getDialogSettings();
  }

  /** Opens a job in the job editor, and any other file as text. */
  public static @Nullable IEditorPart open(Path file) {
    try {
      String editor = file.toString().endsWith(Project.JOB_ENDING) ? JobEditor.ID : TextEditor.ID;
      return Ui.page().openEditor(new FileInput(file), editor);
    } catch (PartInitException e) {
      Ui.showError("Cannot open " + file.getFileName(), e);
      return null;
    }
  }

  /** Shows a place in a file's text. */
  public static void open(Position position) {
    if (open(position.file()) instanceof BufferEditor editor) {
      editor.reveal(position);
    }
  }

  /** Brings a view to the front, and leaves the keyboard's focus where it is. */
  public static @Nullable IViewPart showView(String id) {
    try {
      IViewPart view = Ui.page().showView(id, null, IWorkbenchPage.VIEW_VISIBLE);
      Ui.page().bringToTop(view);
      return view;
    } catch (PartInitException e) {
      Ui.showError("Cannot show the view", e);
      return null;
    }
  }

  public static synchronized List<StudioExtension> extensions() {
    if (extensions == null) {
      List<StudioExtension> found = new ArrayList<>();
      for (IConfigurationElement element :
          Platform.getExtensionRegistry()
              .getConfigurationElementsFor("io.millrace.studio.extensions")) {
        try {
          found.add((StudioExtension) element.createExecutableExtension("class"));
        } catch (CoreException e) {
          Ui.log("Cannot load an extension of " + element.getContributor().getName(), e);
        }
      }
      extensions = List.copyOf(found);
    }
    return extensions;
  }

  private static boolean closeEditorsOutside(Path root) {
    List<IEditorReference> outside = new ArrayList<>();
    for (IEditorReference reference : Ui.page().getEditorReferences()) {
      Path file = FileInput.fileOf(reference);
      if (reference.getId().startsWith("io.millrace.")
          && (file == null || !file.startsWith(root))) {
        outside.add(reference);
      }
    }
    return Ui.page().closeEditors(outside.toArray(IEditorReference[]::new), true);
  }

  private static void show(Project opened) {
    if (watcher != null) {
      watcher.close();
    }
    project = opened;
    files = List.of();
    settings()
        .put(
            RECENT,
            Stream.concat(Stream.of(opened.root()), recentProjects().stream())
                .distinct()
                .limit(MOST_RECENT)
                .map(Path::toString)
                .toArray(String[]::new));
    try {
      watcher =
          new ProjectWatcher(
              opened.root(),
              listed -> {
                if (opened.equals(project)) {
                  files = listed.files();
                  FILE_LISTENERS.fire();
                  if (listed.sourcesChanged()) {
                    PROJECT_LISTENERS.fire();
                  }
                }
              });
    } catch (IOException e) {
      Ui.showError("Cannot list the project's files", e);
    }
    FILE_LISTENERS.fire();
    PROJECT_LISTENERS.fire();
  }
}
