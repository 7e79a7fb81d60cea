package io.millrace.compiler;

import io.millrace.compiler.ecj.JavaCompiler;
import io.millrace.compiler.ecj.Routine;
import io.millrace.compiler.generate.GeneratedSource;
import io.millrace.compiler.generate.Generation;
import io.millrace.model.Position;
import io.millrace.model.Problem;
import io.millrace.model.catalogue.Catalogue;
import io.millrace.model.check.CheckedJob;
import io.millrace.model.check.Checker;
import io.millrace.model.plan.Plan;
import io.millrace.model.plan.Step;
import io.millrace.model.project.Project;
import io.millrace.runtime.state.Failures;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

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

  public Compilation compile(CheckedJob checked) {
    Plan plan = checked.plan();
    if (plan == null) {
      return new Compilation(checked.problems(), null, null, null);
    }
    List<Problem> problems = new ArrayList<>();
    List<Routine> routines = routines(plan, problems);
    List<String> names =
        routines.stream().filter(Routine::isPublic).map(Routine::qualifiedName).toList();
    Generation generation = new Generation(plan, names, Map.of(), false);
    GeneratedSource source = generation.write();
    problems.addAll(generation.problems());
    JavaCompiler.Result result = null;
    Map<String, String> impureCalls = Map.of();
    if (problems.isEmpty()) {
      result =
          java.compile(source, plan.file(), source.expressions().isEmpty() ? List.of() : routines);
      problems.addAll(result.problems());
      impureCalls = result.impureCalls();
    }
    if (problems.isEmpty() && !impureCalls.isEmpty()) {
      source = new Generation(plan, names, impureCalls, false).write();
      result = java.compile(source, plan.file(), routines);
    }
    String shown =
        plan.secrets().isEmpty()
            ? source.text()
            : new Generation(plan, names, impureCalls, true).write().text();
    problems.sort(
        Comparator.comparing((Problem problem) -> problem.position().file())
            .thenComparing(problem -> problem.position().line()));
    CompiledJob job =
        result == null || !problems.isEmpty()
            ? null
            : new CompiledJob(
                source.qualifiedName(), plan.projectRoot(), librariesOf(plan), result.classes());
    return new Compilation(problems, plan, shown, job);
  }

  private static List<Routine> routines(Plan plan, List<Problem> problems) {
    List<Routine> routines = new ArrayList<>();
    for (Path file : Project.around(plan.file()).routines()) {
      try {
        routines.add(Routine.read(file));
      } catch (CharacterCodingException e) {
        problems.add(
            new Problem(
                Position.startOf(file), null, "the file is not UTF-8; save it in that encoding"));
      } catch (IOException e) {
        problems.add(new Problem(Position.startOf(file), null, Failures.describe(e)));
      }
    }
    return routines;
  }

  private static List<String> librariesOf(Plan plan) {
    Set<String> libraries = new TreeSet<>();
    for (Step step : plan.steps()) {
      libraries.addAll(step.libraries());
    }
    return List.copyOf(libraries);
  }
}
