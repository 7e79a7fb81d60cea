package io.millrace.studio.problems;

import io.millrace.model.Problem;
import io.millrace.model.check.Checker;
import io.millrace.model.project.Project;
import io.millrace.studio.Installation;
import io.millrace.studio.OpenJob;
import io.millrace.studio.Studio;
import io.millrace.studio.ui.LatestWork;
import io.millrace.studio.ui.Listeners;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The problems of the whole project: of open jobs as they stand, and of other files as saved. */
public final class ProjectProblems {
  private static final Listeners LISTENERS = new Listeners();
  private static final LatestWork CHECKS = new LatestWork(600);
  private static List<Problem> saved = List.of();

  static {
    Studio.projectListeners().add(ProjectProblems::check);
    Studio.problemListeners().add(LISTENERS::fire);
    check();
  }

  private ProjectProblems() {}

  public static Listeners listeners() {
    return LISTENERS;
  }

  /** Those of the job in front come first. */
  public static List<Problem> all() {
    Set<Problem> problems = new LinkedHashSet<>();
    OpenJob active = Studio.activeJob();
    if (active != null) {
      problems.addAll(active.problems());
    }
    Set<Path> open = new HashSet<>();
    for (OpenJob job : Studio.openJobs()) {
      open.add(job.file());
      problems.addAll(job.problems());
    }
    saved.stream()
        .filter(problem -> !open.contains(problem.position().file()))
        .forEach(problems::add);
    return List.copyOf(problems);
  }

  private static void check() {
    Project project = Studio.project();
    if (project != null) {
      CHECKS.submit(
          () -> new Checker(Installation.catalogue()).checkProject(project),
          found -> {
            saved = found;
            LISTENERS.fire();
          });
    }
  }
}
