package io.millrace.compiler;

import static java.util.Objects.requireNonNull;

import io.millrace.compiler.ecj.JavaCompiler;
import io.millrace.compiler.ecj.Routine;
import io.millrace.compiler.generate.Findings;
import io.millrace.compiler.generate.GeneratedSource;
import io.millrace.compiler.generate.Generation;
import io.millrace.model.Problem;
import io.millrace.model.check.CheckedJob;
import io.millrace.model.check.Checker;
import io.millrace.model.plan.Call;
import io.millrace.model.plan.LiteralSecret;
import io.millrace.model.plan.Plan;
import io.millrace.model.project.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Compiles a job and all that it may call, each once, into one set of classes. */
final class JobFamily {
  private final Checker checker;
  private final JavaCompiler java;
  private final Map<Path, Compilation> done = new HashMap<>();

  /** The jobs that are being compiled, each called by the one before. */
  private final List<Plan> callers = new ArrayList<>();

  private final Set<String> classNames = new HashSet<>();

  JobFamily(Checker checker, JavaCompiler java) {
    this.checker = checker;
    this.java = java;
  }

  Compilation compile(CheckedJob checked) {
    Plan own = checked.plan();
    if (own == null) {
      return new Compilation(checked.problems(), null, null, null, Set.of());
    }
    String className = Generation.className(own, classNames);
    Set<Problem> problems = new LinkedHashSet<>();
    List<LiteralSecret> secrets = new ArrayList<>();
    Map<String, Compilation> children = new TreeMap<>();
    callers.add(own);
    for (Call call : own.calls()) {
      Compilation child = child(call, problems);
      if (child != null) {
        children.put(call.name(), child);
        CallCheck.run(call, requireNonNull(child.plan()), problems, secrets);
      }
    }
    callers.remove(callers.size() - 1);
    List<Plan> plans =
        children.values().stream().map(child -> requireNonNull(child.plan())).toList();
    return compile(own.withChildren(plans, secrets), className, children, problems);
  }

  /** Returns a child that has compiled, or else reports why it has not. */
  private @Nullable Compilation child(Call call, Set<Problem> problems) {
    List<String> circle =
        callers.stream()
            .dropWhile(plan -> !plan.file().equals(call.file()))
            .map(Plan::name)
            .toList();
    if (!circle.isEmpty()) {
      problems.add(
          new Problem(
              call.position(),
              call.component(),
              "these jobs would call each other without end: "
                  + String.join(" -> ", circle)
                  + " -> "
                  + circle.get(0)));
      return null;
    }
    Compilation child = done.get(call.file());
    if (child == null) {
      child = compile(checker.check(call.file()));
      done.put(call.file(), child);
    }
    if (child.job() != null) {
      return child;
    }
    problems.add(
        new Problem(
            call.position(), call.component(), "the job '" + call.name() + "' has problems"));
    problems.addAll(child.problems());
    return null;
  }

  private Compilation compile(
      Plan plan, String className, Map<String, Compilation> children, Set<Problem> called) {
    List<Problem> problems = new ArrayList<>();
    List<Routine> routines = Routine.readAll(Project.around(plan.file()), problems);
    Map<String, String> childClasses = new TreeMap<>();
    children.forEach(
        (name, child) -> childClasses.put(name, requireNonNull(child.job()).mainClass()));
    Generation.Job job = new Generation.Job(plan, className, routines, childClasses);
    Generation generation = new Generation(job, Findings.none(), false);
    GeneratedSource source = generation.write();
    problems.addAll(generation.problems());
    JavaCompiler.Result result = null;
    Findings findings = Findings.none();
    if (problems.isEmpty()) {
      result = java.compile(source, plan, routines);
      problems.addAll(result.problems());
      findings = result.findings();
    }
    if (problems.isEmpty() && !findings.isEmpty()) {
      source = new Generation(job, findings, false).write();
      result = java.compile(source, plan, routines);
      problems.addAll(result.problems());
    }
    String shown =
        plan.secrets().isEmpty()
            ? source.text()
            : new Generation(job, findings, true).write().text();
    problems.addAll(called);
    problems.sort(
        Comparator.comparing((Problem problem) -> problem.position().file())
            .thenComparing(problem -> problem.position().line()));
    return result == null || !problems.isEmpty()
        ? new Compilation(problems, plan, shown, null, Set.of())
        : linked(plan, routines, source, shown, result, children.values());
  }

  private static Compilation linked(
      Plan plan,
      List<Routine> routines,
      GeneratedSource source,
      String shown,
      JavaCompiler.Result result,
      Collection<Compilation> children) {
    boolean hasRoutines =
        result.classes().keySet().stream()
            .anyMatch(name -> !name.startsWith(source.qualifiedName()));
    Set<String> used =
        new TreeSet<>(hasRoutines || !plan.java().imports().isEmpty() ? result.used() : Set.of());
    for (Compilation child : children) {
      result.classes().putAll(requireNonNull(child.job()).classes());
      used.addAll(child.usedClasses());
    }
    Set<String> libraries = new TreeSet<>();
    Set<Path> jars = new LinkedHashSet<>();
    for (Plan member : plan.family()) {
      member.steps().forEach(step -> libraries.addAll(step.libraries()));
      jars.addAll(member.java().jars());
    }
    CompiledJob job =
        new CompiledJob(
            source.qualifiedName(),
            SourceFingerprint.of(plan, routines, result.classes().keySet()),
            plan.projectRoot(),
            List.copyOf(libraries),
            List.copyOf(jars),
            result.classes());
    return new Compilation(List.of(), plan, shown, job, used);
  }
}
