package io.millrace.compiler.ecj;

import io.millrace.compiler.generate.GeneratedSource;
import io.millrace.model.Position;
import io.millrace.model.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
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
import org.eclipse.jdt.core.compiler.IProblem;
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
   * @param impureCalls for each component whose expressions may have side effects, the first reason
   */
  public record Result(
      SortedMap<String, byte[]> classes, List<Problem> problems, Map<String, String> impureCalls) {}

  private final ClassLoader loader;
  private final Map<String, Optional<byte[]>> classFiles = new ConcurrentHashMap<>();

  public JavaCompiler(ClassLoader loader) {
    this.loader = loader;
  }

  public Result compile(GeneratedSource source, Path jobFile, List<Routine> routines) {
    Result result = new Result(new TreeMap<>(), new ArrayList<>(), new HashMap<>());
    ICompilationUnit job = unit(source.qualifiedName(), source.text());
    Map<ICompilationUnit, Routine> routineUnits = new LinkedHashMap<>();
    Set<String> sourceTypes = new HashSet<>();
    for (Routine routine : routines) {
      routineUnits.put(unit(routine.qualifiedName(), routine.text()), routine);
      sourceTypes.add(routine.qualifiedName().replace('.', '/'));
    }
    Compiler ecj =
        new Compiler(
            new ClassFinder(loader, classFiles, sourceTypes),
            DefaultErrorHandlingPolicies.proceedWithAllProblems(),
            options(),
            compiled ->
                collect(
                    compiled,
                    source,
                    jobFile,
                    routineUnits.get(compiled.getCompilationUnit()),
                    result),
            new DefaultProblemFactory(Locale.ENGLISH)) {
          @Override
          public void process(CompilationUnitDeclaration unit, int index) {
            super.process(unit, index);
            if (index == 0) {
              unit.traverse(
                  new Inspection(source, result.problems(), result.impureCalls()),
                  unit.scope,
                  false);
            }
          }
        };
    List<ICompilationUnit> units = new ArrayList<>(List.of(job));
    units.addAll(routineUnits.keySet());
    ecj.compile(units.toArray(new ICompilationUnit[0]));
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
      CompilationResult compiled,
      GeneratedSource source,
      Path jobFile,
      @Nullable Routine routine,
      Result result) {
    for (ClassFile file : compiled.getClassFiles()) {
      result.classes().put(CharOperation.toString(file.getCompoundName()), file.getBytes());
    }
    Set<GeneratedSource.Span> reported = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Problem> unplaced = new ArrayList<>();
    for (CategorizedProblem error :
        compiled.hasErrors() ? compiled.getErrors() : new CategorizedProblem[0]) {
      GeneratedSource.Span span = source.expressionAt(error.getSourceStart());
      if (routine != null) {
        result
            .problems()
            .add(new Problem(routine.positionOf(error.getSourceStart()), null, error.getMessage()));
      } else if (span == null) {
        span = source.expressionAt(source.text().indexOf(';', error.getSourceStart()));
      }
      if (routine == null && span == null) {
        unplaced.add(
            new Problem(
                Position.startOf(jobFile),
                null,
                "line "
                    + error.getSourceLineNumber()
                    + " of the generated Java does not compile: "
                    + error.getMessage()));
      } else if (routine == null && span != null && reported.add(span)) {
        Position position = span.positionOf(Math.max(span.start(), error.getSourceStart()));
        result.problems().add(new Problem(position, span.component(), describe(error, span)));
      }
    }
    // A mistake in an expression can throw the parser off the code around it.
    if (reported.isEmpty()) {
      result.problems().addAll(unplaced);
    }
  }

  private static String describe(CategorizedProblem error, GeneratedSource.Span span) {
    if (error.getID() == IProblem.TypeMismatch
        && error.getSourceEnd() + 1 >= span.start() + span.origins().length
        && error.getSourceStart() <= span.start()) {
      return "the expression gives "
          + error.getArguments()[0].replaceFirst("^[a-z.]+\\.", "")
          + ", where "
          + span.code().type()
          + " is needed";
    }
    if (error.getID() == IProblem.InvalidCharacterConstant) {
      return "Java writes text in double quotes, as in \"text\"";
    }
    return error
        .getMessage()
        .replaceAll(" for the type \\w+Job\\.[\\w.]+", "")
        .replace("to complete LocalVariableDeclarationStatement", "to complete the expression");
  }
}
