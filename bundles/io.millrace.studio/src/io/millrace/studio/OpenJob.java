package io.millrace.studio;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.compiler.Compilation;
import io.millrace.model.Problem;
import io.millrace.model.check.CheckedJob;
import io.millrace.model.check.Checker;
import io.millrace.model.project.Project;
import io.millrace.studio.diagram.Diagram;
import io.millrace.studio.diagram.DiagramReader;
import io.millrace.studio.text.FileBuffer;
import io.millrace.studio.ui.Icons;
import io.millrace.studio.ui.LatestWork;
import io.millrace.studio.ui.Listeners;
import io.millrace.studio.ui.Ui;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A job in an editor. Its text is the one truth: every gesture and form edits that, with one undo
 * history, and draws itself from the latest check, which runs on a worker thread. UI thread only.
 */
public final class OpenJob {
  private static final int COMPILE_DELAY_MILLIS = 250;

  private final FileBuffer buffer;
  private final Listeners listeners = new Listeners();
  private final Listeners flushers = new Listeners();
  private final LatestWork checks = new LatestWork(0);
  private final LatestWork compilations = new LatestWork(COMPILE_DELAY_MILLIS);
  private final DiagramReader diagrams = new DiagramReader();
  private final Deque<Runnable> waiting = new ArrayDeque<>();
  private final Runnable stopFollowingProject;

  private @Nullable Check latest;
  private boolean current;
  private boolean halfTyped;
  private List<Problem> problems = List.of();
  private String javaSource = "";
  private @Nullable String selected;

  private record Check(CheckedJob checked, Diagram diagram, Project project) {}

  public OpenJob(FileBuffer buffer) {
    this.buffer = buffer;
    buffer.textListeners().add(this::check);
    stopFollowingProject = Studio.projectListeners().add(this::check);
  }

  public Path file() {
    return buffer.file();
  }

  public Project project() {
    return latest == null ? Project.around(file()) : latest.project();
  }

  public String text() {
    return buffer.text();
  }

  /**
   * The latest check, which lags behind the text for a moment after an edit; null before the first.
   */
  public @Nullable CheckedJob checked() {
    return latest == null ? null : latest.checked();
  }

  /** Whether {@link #checked} is of the text as it stands. */
  public boolean isCurrent() {
    return current;
  }

  /** Runs work once {@link #isCurrent}: at once if it is, and always in the order asked. */
  public void whenCurrent(Runnable work) {
    waiting.add(work);
    runWaiting();
  }

  public Diagram diagram() {
    return latest == null ? Diagram.EMPTY : latest.diagram();
  }

  /** The check's problems, or if it found none, the Java compiler's, which come a little later. */
  public List<Problem> problems() {
    return problems;
  }

  public List<String> problems(String component) {
    return problems.stream()
        .filter(problem -> component.equals(problem.component()))
        .map(Problem::message)
        .toList();
  }

  public String javaSource() {
    return javaSource;
  }

  /** The ID of the selected component, if exactly one is. */
  public @Nullable String selected() {
    return selected;
  }

  public void select(@Nullable String component) {
    if (!Objects.equals(component, selected)) {
      flush();
      selected = component;
      announce();
    }
  }

  /** Told of each new check, of the compiler's verdict, and of another selection. */
  public Listeners listeners() {
    return listeners;
  }

  /** Told at once whenever the text changes. */
  public Listeners edits() {
    return buffer.textListeners();
  }

  /** Told to hand over half-typed values before a save, a run, an undo or another selection. */
  public Listeners flushers() {
    return flushers;
  }

  /**
   * For a form: a field holds a value that it has not handed over, so the job counts as unsaved.
   */
  public void setHalfTyped(boolean typing) {
    if (typing != halfTyped) {
      halfTyped = typing;
      buffer.stateListeners().fire();
    }
  }

  public boolean isHalfTyped() {
    return halfTyped;
  }

  public void flush() {
    flushers.fire();
  }

  /**
   * Changes the text as one step of undo. A change that cannot be made is explained in a dialog.
   */
  public boolean edit(UnaryOperator<String> change) {
    if (!buffer.isLoaded()) {
      return false;
    }
    try {
      buffer.replace(change.apply(text()));
      return true;
    } catch (IllegalArgumentException | JobException refusal) {
      Ui.later(() -> Ui.showError("Cannot change the job", refusal));
      return false;
    }
  }

  /** For the editor, as it closes. */
  public void close() {
    stopFollowingProject.run();
    checks.cancel();
    compilations.cancel();
    Ui.later(Studio.problemListeners()::fire);
  }

  private void check() {
    if (!buffer.isLoaded()) {
      return;
    }
    String text = text();
    current = false;
    compilations.cancel();
    checks.submit(
        () -> {
          CheckedJob checked = new Checker(Installation.catalogue()).check(file(), text);
          Diagram diagram = diagrams.read(checked);
          diagram.nodes().values().forEach(node -> Icons.prepare(node.type()));
          return new Check(checked, diagram, Project.around(file()));
        },
        this::accept);
  }

  private void accept(Check check) {
    boolean compiledBefore = latest != null && latest.checked().plan() != null;
    latest = check;
    current = true;
    if (selected != null
        && check.diagram().unreadable() == null
        && !check.diagram().nodes().containsKey(selected)) {
      selected = null;
    }
    // The compiler's last problems stay until it has spoken again, so that badges do not blink.
    if (check.checked().plan() == null || !compiledBefore) {
      problems = check.checked().problems();
    }
    if (check.checked().plan() == null) {
      javaSource = "// The job's Java appears here once the job has no problems.\n";
    } else {
      compilations.submit(() -> Installation.compiler().compile(check.checked()), this::accept);
    }
    announce();
    Studio.problemListeners().fire();
    runWaiting();
  }

  private void accept(Compilation compilation) {
    problems = compilation.problems();
    javaSource = requireNonNullElse(compilation.source(), javaSource);
    announce();
    Studio.problemListeners().fire();
  }

  private void runWaiting() {
    while (current && !waiting.isEmpty()) {
      waiting.remove().run();
    }
  }

  private void announce() {
    listeners.fire();
    if (equals(Studio.activeJob())) {
      Studio.jobListeners().fire();
    }
  }
}
