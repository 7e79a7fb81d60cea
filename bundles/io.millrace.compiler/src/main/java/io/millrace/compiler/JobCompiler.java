package io.millrace.compiler;

import io.millrace.compiler.ecj.JavaCompiler;
import io.millrace.compiler.ecj.Routine;
import io.millrace.model.Problem;
import io.millrace.model.catalogue.Catalogue;
import io.millrace.model.check.CheckedJob;
import io.millrace.model.check.Checker;
import io.millrace.model.project.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Checks a job file, writes its Java and compiles that. Many threads may share one. */
public final class JobCompiler {
  private final Checker checker;
  private final JavaCompiler java;

  /**
   * Makes a compiler.
   *
   * @param loader has the class files of the API, the runtime and the catalogue's components
   */
  public JobCompiler(Catalogue catalogue, ClassLoader loader) {
    checker = new Checker(catalogue);
    java = new JavaCompiler(loader);
  }

  public Compilation compile(Path jobFile) {
    return compile(checker.check(jobFile));
  }

  /** Compiles text that is not saved yet, as if it stood in the file. */
  public Compilation compile(Path jobFile, String text) {
    return compile(checker.check(jobFile, text));
  }

  /** Compiles a job together with the jobs that it calls. */
  public Compilation compile(CheckedJob checked) {
    return new JobFamily(checker, java).compile(checked);
  }

  /**
   * Returns the problems of all of a project's routines, of which a job compiles only those that it
   * uses.
   *
   * @param jars the libraries that the project's jobs load
   */
  public List<Problem> checkRoutines(Project project, List<Path> jars) {
    List<Problem> problems = new ArrayList<>();
    List<Routine> routines = Routine.readAll(project, problems);
    if (!routines.isEmpty()) {
      problems.addAll(java.check(routines, jars));
    }
    return problems;
  }
}
