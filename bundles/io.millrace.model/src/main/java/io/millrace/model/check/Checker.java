package io.millrace.model.check;

import io.millrace.model.Problem;
import io.millrace.model.catalogue.Catalogue;
import io.millrace.model.project.Project;
import io.millrace.model.yaml.YamlFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Finds a job's mistakes, and makes a plan of a job that has none. It needs no server, data file or
 * secret, and keeps nothing between calls. Java's own errors in expressions are the compiler's.
 */
public final class Checker {
  private final Catalogue catalogue;

  public Checker(Catalogue catalogue) {
    this.catalogue = catalogue;
  }

  /** Checks a job file. One that cannot be read gives a problem, not an exception. */
  public CheckedJob check(Path file) {
    return new JobCheck(catalogue, YamlFile.read(file)).run();
  }

  /** Checks a text as if it were saved as that file. */
  public CheckedJob check(Path file, String text) {
    return new JobCheck(catalogue, YamlFile.parse(file, text)).run();
  }

  /**
   * Checks one of a project's connections.
   *
   * @throws JobException with a line for each problem
   */
  public CheckedConnection checkConnection(Project project, String name) {
    return new ConnectionCheck(catalogue, project).run(name);
  }

  /** Returns the problems of every job and every shared file of a project. */
  public List<Problem> checkProject(Project project) {
    List<CheckedJob> jobs = project.jobs().stream().map(job -> check(project.shown(job))).toList();
    return new ProjectCheck(catalogue, project, jobs).run();
  }

  /** The same, for each project of these jobs that lies wholly within one of the folders. */
  public List<Problem> checkProjectsIn(List<Path> folders, List<CheckedJob> jobs) {
    Map<Path, List<CheckedJob>> byRoot = new TreeMap<>();
    for (CheckedJob job : jobs) {
      Project project = Project.around(job.job().file().source().file());
      if (project.isDeclared()
          && folders.stream()
              .anyMatch(folder -> project.root().startsWith(folder.toAbsolutePath().normalize()))) {
        byRoot.computeIfAbsent(project.root(), root -> new ArrayList<>()).add(job);
      }
    }
    List<Problem> problems = new ArrayList<>();
    byRoot.forEach(
        (root, own) ->
            problems.addAll(new ProjectCheck(catalogue, Project.around(root), own).run()));
    return problems;
  }
}
