package io.millrace.compiler.generate;

import io.millrace.model.Position;
import io.millrace.model.plan.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job's Java source, and where in it the job file's expressions stand.
 *
 * @param className the simple name, in {@link #PACKAGE}
 */
public record GeneratedSource(String className, String text, List<Span> expressions) {
  public static final String PACKAGE = "jobs";

  /**
   * One piece of the job's own Java in the source: an expression, statements or an import.
   *
   * @param start the offset of its first character
   * @param origins for each of its characters, the offset in the job's own text
   */
  public record Span(@Nullable String component, Value.Code code, int start, int[] origins) {
    /** Whether an offset of the source is in the expression, or is the semicolon after it. */
    public boolean contains(int offset) {
      return offset >= start && offset <= start + origins.length;
    }

    public Position positionOf(int offset) {
      return code.positions().apply(origins[Math.min(offset - start, origins.length - 1)]);
    }
  }

  public String qualifiedName() {
    return PACKAGE + "." + className;
  }

  /** Returns the expression at an offset of the source, if there is one. */
  public @Nullable Span expressionAt(int offset) {
    int low = 0;
    int high = expressions.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (expressions.get(middle).start() <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low > 0 && expressions.get(low - 1).contains(offset) ? expressions.get(low - 1) : null;
  }
}
