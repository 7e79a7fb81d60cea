package io.millrace.api.expression;

import io.millrace.api.JobException;
import io.millrace.api.data.Batch;
import io.millrace.api.data.ValueException;
import java.util.LinkedHashSet;
import java.util.Set;

/** Says in a user's words what a job's Java threw. */
public final class Thrown {
  private Thrown() {}

  /** The {@code errorCode} of the row. */
  public static String code(Throwable cause) {
    return cause instanceof ValueException misfit ? misfit.code() : Evaluation.FAILED;
  }

  /**
   * The JVM drops the message of an exception that it throws often, so those are not quoted.
   *
   * @param variables those of the code's variables that the row has a batch for
   */
  public static String reason(
      Throwable cause, Expression code, CurrentRow row, Set<String> variables) {
    if (cause instanceof NullPointerException) {
      Set<String> nulls = nullColumns(code, row, variables);
      return nulls.isEmpty()
          ? "a value is null"
          : String.join(" and ", nulls) + (nulls.size() == 1 ? " is null" : " are null");
    }
    String message = cause.getMessage();
    if (cause instanceof ValueException || cause instanceof JobException) {
      return String.valueOf(message);
    }
    if (cause instanceof ArithmeticException) {
      return message == null || message.equals("/ by zero") ? "division by zero" : message;
    }
    boolean unsteady =
        cause instanceof ArrayIndexOutOfBoundsException || cause instanceof ClassCastException;
    return cause.getClass().getSimpleName() + (message == null || unsteady ? "" : ": " + message);
  }

  private static Set<String> nullColumns(Expression code, CurrentRow row, Set<String> variables) {
    Set<String> nulls = new LinkedHashSet<>();
    for (Reference reference : code.references()) {
      if (variables.contains(reference.variable())) {
        Batch batch = row.batch(reference.variable());
        int column = batch.schema().indexOf(reference.member());
        if (column >= 0 && batch.column(column).isNull(row.index())) {
          nulls.add(Reference.spell(reference.variable(), reference.member()));
        }
      }
    }
    return nulls;
  }
}
