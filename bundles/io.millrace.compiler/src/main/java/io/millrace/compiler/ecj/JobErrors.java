package io.millrace.compiler.ecj;

import io.millrace.compiler.generate.GeneratedSource;
import io.millrace.model.Position;
import io.millrace.model.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.jdt.core.compiler.CategorizedProblem;
import org.eclipse.jdt.core.compiler.IProblem;
import org.jspecify.annotations.Nullable;

/** Moves the compiler's errors from the generated Java to the job file. */
final class JobErrors {
  private JobErrors() {}

  static List<Problem> of(CategorizedProblem[] errors, GeneratedSource source, Path jobFile) {
    Set<Object> reported = new HashSet<>();
    List<Problem> placed = new ArrayList<>();
    List<Problem> unplaced = new ArrayList<>();
    for (CategorizedProblem error : errors) {
      GeneratedSource.Span span = spanOf(error, source);
      if (span == null) {
        unplaced.add(
            new Problem(
                Position.startOf(jobFile),
                null,
                "line "
                    + error.getSourceLineNumber()
                    + " of the generated Java does not compile: "
                    + error.getMessage()));
        continue;
      }
      Position position = span.positionOf(Math.max(span.start(), error.getSourceStart()));
      // An expression gets one message, and statements one for each line.
      if (reported.add(List.of(span.start(), span.code().type() == null ? position.line() : 0))) {
        placed.add(new Problem(position, span.component(), describe(error, span)));
      }
    }
    // A mistake in an expression can throw the parser off the code around it.
    return placed.isEmpty() ? unplaced : placed;
  }

  private static GeneratedSource.@Nullable Span spanOf(
      CategorizedProblem error, GeneratedSource source) {
    GeneratedSource.Span span = source.expressionAt(error.getSourceStart());
    if (span == null) {
      span = source.expressionAt(source.text().indexOf(';', error.getSourceStart()));
    }
    boolean afterStatements =
        error.getID() == IProblem.CodeCannotBeReached || (error.getID() & IProblem.Syntax) != 0;
    if (span == null && afterStatements) {
      for (GeneratedSource.Span earlier : source.expressions()) {
        span = earlier.start() < error.getSourceStart() ? earlier : span;
      }
    }
    return span;
  }

  private static String describe(CategorizedProblem error, GeneratedSource.Span span) {
    if (error.getID() == IProblem.TypeMismatch
        && span.code().type() != null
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
        .replaceAll(" for the type \\w+Job\\d*\\.[\\w.]+", "")
        .replace(
            "to complete LocalVariableDeclarationStatement",
            span.code().type() == null ? "to complete the statement" : "to complete the expression")
        .replaceAll("to complete (Block)?Statements?", "to complete the statement");
  }
}
