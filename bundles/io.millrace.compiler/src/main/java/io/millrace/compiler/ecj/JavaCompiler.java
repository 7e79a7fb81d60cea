package io.millrace.compiler.ecj;

import io.millrace.compiler.generate.Findings;
import io.millrace.compiler.generate.GeneratedSource;
import io.millrace.model.Problem;
import io.millrace.model.plan.Plan;
import io.millrace.runtime.ClassPath;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jdt.core.compiler.CategorizedProblem;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.internal.compiler.ClassFile;
import org.eclipse.jdt.internal.compiler.CompilationResult;
import org.eclipse.jdt.internal.compiler.Compiler;
import org.eclipse.jdt.internal.compiler.DefaultErrorHandlingPolicies;
import org.eclipse.jdt.internal.compiler.ast.CompilationUnitDeclaration;
import org.eclipse.jdt.internal.compiler.batch.CompilationUnit;
import org.eclipse.jdt.internal.compiler.env.ICompilationUnit;
import org.eclipse.jdt.internal.compiler.impl.CompilerOptions;
import org.eclipse.jdt.internal.compiler.problem.DefaultProblemFactory;
import org.jspecify.annotations.Nullable;

/** Compiles a job and its routines in memory, and reports errors where the user wrote them. */
public final class JavaCompiler {
  /**
   * What a compilation gave.
   *
   * @param classes by qualified name; of no use if there are problems
   * @param used the names, with slashes, of the existing classes that they were compiled against
   */
  public record Result(
      SortedMap<String, byte[]> classes,
      List<Problem> problems,
      Findings findings,
      Set<String> used) {}

  private final ClassLoader loader;
  private final Map<String, Optional<byte[]>> classFiles = new ConcurrentHashMap<>();

  public JavaCompiler(ClassLoader loader) {
    this.loader = loader;
  }

  /** Compiles a job, and those of the routines that it leads to. */
  public Result compile(GeneratedSource source, Plan plan, List<Routine> routines) {
    return compile(new Job(source, plan), routines, plan.java().jars());
  }

  /** Returns the problems of all routines, used or not. */
  public List<Problem> check(List<Routine> routines, List<Path> jars) {
    return compile(null, routines, jars).problems();
  }

  private record Job(GeneratedSource source, Plan plan) {}

  private Result compile(@Nullable Job job, List<Routine> routines, List<Path> jars) {
    if (jars.isEmpty()) {
      return compile(job, routines);
    }
    try (URLClassLoader withJars = ClassPath.loaderOf(jars, loader)) {
      return new JavaCompiler(withJars).compile(job, routines);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Result compile(@Nullable Job job, List<Routine> routines) {
    Map<ICompilationUnit, Routine> routineOf = new HashMap<>();
    Map<String, ICompilationUnit> sources = new LinkedHashMap<>();
    for (Routine routine : routines) {
      ICompilationUnit unit = unit(routine.qualifiedName(), routine.text());
      routineOf.put(unit, routine);
      sources.put(routine.qualifiedName().replace('.', '/'), unit);
    }
    ClassFinder finder = new ClassFinder(loader, classFiles, sources);
    Result result = new Result(new TreeMap<>(), new ArrayList<>(), Findings.none(), finder.found());
    Compiler ecj =
        new Compiler(
            finder,
            DefaultErrorHandlingPolicies.proceedWithAllProblems(),
            options(),
            compiled ->
                collect(compiled, job, routineOf.get(compiled.getCompilationUnit()), result),
            new DefaultProblemFactory(Locale.ENGLISH)) {
          @Override
          public void process(CompilationUnitDeclaration unit, int index) {
            super.process(unit, index);
            if (index == 0 && job != null) {
              unit.traverse(
                  new Inspection(
                      job.source(),
                      job.plan().java().talend(),
                      result.problems(),
                      result.findings()),
                  unit.scope,
                  false);
            }
          }
        };
    ecj.compile(
        job == null
            ? sources.values().toArray(new ICompilationUnit[0])
            : new ICompilationUnit[] {unit(job.source().qualifiedName(), job.source().text())});
    return result;
  }

  private static ICompilationUnit unit(String qualifiedName, String text) {
    return new CompilationUnit(
        text.toCharArray(), qualifiedName.replace('.', '/') + ".java", "UTF-8");
  }

  private static CompilerOptions options() {
    CompilerOptions options =
        new CompilerOptions(
            Map.of(
                CompilerOptions.OPTION_Compliance, CompilerOptions.VERSION_17,
                CompilerOptions.OPTION_Source, CompilerOptions.VERSION_17,
                CompilerOptions.OPTION_TargetPlatform, CompilerOptions.VERSION_17,
                // Linking a concatenation at run time would slow a short job's start.
                CompilerOptions.OPTION_UseStringConcatFactory, CompilerOptions.DISABLED));
    options.storeAnnotations = true;
    options.sourceLevel = options.complianceLevel;
    options.maxProblemsPerUnit = Integer.MAX_VALUE;
    return options;
  }

  private static void collect(
      CompilationResult compiled, @Nullable Job job, @Nullable Routine routine, Result result) {
    for (ClassFile file : compiled.getClassFiles()) {
      result.classes().put(CharOperation.toString(file.getCompoundName()), file.getBytes());
    }
    if (!compiled.hasErrors()) {
      return;
    }
    if (routine != null) {
      for (CategorizedProblem error : compiled.getErrors()) {
        result
            .problems()
            .add(new Problem(routine.positionOf(error.getSourceStart()), null, error.getMessage()));
      }
    } else if (job != null) {
      result.problems().addAll(JobErrors.of(compiled.getErrors(), job.source(), job.plan().file()));
    }
  }
}
