package io.millrace.studio.forms.data;

import io.millrace.model.Problem;
import io.millrace.model.check.CheckedJob;
import io.millrace.model.check.Checker;
import io.millrace.model.edit.JobEdits;
import io.millrace.model.job.Job;
import io.millrace.model.project.Project;
import io.millrace.studio.Installation;
import io.millrace.studio.OpenJob;
import io.millrace.studio.Studio;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An open job's text, with the problems of one component or of the job's own settings. */
public final class JobDraft extends Draft {
  public static final String COMPONENTS = "components";

  private final OpenJob job;
  private final @Nullable String id;
  private final List<Runnable> subscriptions;

  /** The job makes a new string at each call, and every cell asks. Null once closed. */
  private @Nullable String text;

  /** With no {@code id}, it is about the job itself. */
  public JobDraft(OpenJob job, @Nullable String id) {
    this.job = job;
    this.id = id;
    text = job.text();
    subscriptions =
        List.of(
            job.edits().add(this::followEdit),
            job.listeners().add(this::followCheck),
            job.flushers().add(flushers()::fire),
            Studio.projectListeners().add(this::announce));
    Passwords.prepare(job.project());
    followCheck();
  }

  public OpenJob job() {
    return job;
  }

  public @Nullable String id() {
    return id;
  }

  /** The component's keys, or the job's. */
  public Slot slot() {
    return id == null ? Slot.root(this) : component(id);
  }

  public Slot component(String any) {
    return Slot.root(this).key(COMPONENTS, Job.KEYS).entry(any);
  }

  /** Hands over what is half typed, and stops following the job. */
  public void close() {
    flushers().fire();
    subscriptions.forEach(Runnable::run);
    text = null;
  }

  @Override
  public Project project() {
    return job.project();
  }

  @Override
  public String text() {
    return text != null ? text : job.text();
  }

  @Override
  public Scope scope() {
    return new Scope(job.checked(), id);
  }

  @Override
  protected String owner() {
    return job.file().getFileName().toString().replace(Project.JOB_ENDING, "")
        + (id == null ? "" : " " + id);
  }

  @Override
  protected boolean write(UnaryOperator<String> change) {
    return job.edit(change);
  }

  @Override
  protected void typingChanged() {
    job.setHalfTyped(isTyping());
    if (!isTyping()) {
      followCheck();
    }
  }

  @Override
  protected Function<String, List<Finding>> checker() {
    Path file = job.file();
    return tried -> {
      Checker checker = new Checker(Installation.catalogue());
      CheckedJob checked = checker.check(file, tried);
      List<Finding> found = own(checked, checked.problems());
      if (!found.isEmpty() || id == null || !new Scope(checked, id).hasExpressions()) {
        return found;
      }
      // Java is compiled only for a job without other mistakes, so what has those is left out.
      List<String> faulty =
          checked.problems().stream()
              .map(Problem::component)
              .filter(checked.steps()::containsKey)
              .toList();
      if (!faulty.isEmpty()) {
        checked = checker.check(file, JobEdits.setActive(tried, faulty, false));
      }
      return checked.plan() == null
          ? found
          : own(checked, Installation.compiler().compile(checked).problems());
    };
  }

  private void followEdit() {
    text = job.text();
    announce();
  }

  private void followCheck() {
    CheckedJob checked = job.checked();
    if (checked != null && job.isCurrent() && !isTyping()) {
      List<Finding> found = own(checked, job.problems());
      if (found.isEmpty() && checked.plan() == null && scope().hasExpressions()) {
        check(text(), UnaryOperator.identity());
      } else {
        show(found);
      }
    }
    announce();
  }

  private List<Finding> own(CheckedJob checked, List<Problem> problems) {
    return problems.stream()
        .filter(problem -> Objects.equals(problem.component(), id))
        .map(problem -> Finding.of(checked.job().file(), problem))
        .toList();
  }
}
