package io.millrace.api.expression;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One pass of an expression over a frame: the cursor and result of the generated loop. */
public final class Evaluation {
  /** The {@code errorCode} of a row for which an expression threw. */
  public static final String FAILED = "EXPRESSION_FAILED";

  private final Expression expression;
  private final Frame frame;
  private final Column target;
  private final VectorBuilder result;
  private int index = -1;

  Evaluation(Expression expression, Frame frame, Column target) {
    this.expression = expression;
    this.frame = frame;
    this.target = target;
    result = VectorBuilder.of(target.type(), frame.size());
  }

  public Batch batch(String variable) {
    return frame.batch(variable);
  }

  /** Moves to the next row that has not failed. Each then gets one {@code set} or {@code fail}. */
  public boolean next() {
    while (++index < frame.size()) {
      if (frame.failure(index) == null) {
        return true;
      }
      result.addNull();
    }
    return false;
  }

  public int index() {
    return index;
  }

  public void set(@Nullable Object value) {
    if (value == null && target.required()) {
      throw ValueException.required();
    }
    result.add(value);
  }

  public void setNumber(@Nullable Number value) {
    if (value != null && result instanceof VectorBuilder.OfLongs longs) {
      longs.addNumber(value);
    } else {
      set(value);
    }
  }

  public void setBoolean(@Nullable Boolean value) {
    if (value == null) {
      set(null);
    } else {
      ((VectorBuilder.OfLongs) result).addStored(value ? 1 : 0);
    }
  }

  public void fail(Throwable cause) {
    result.addNull();
    String code = cause instanceof ValueException misfit ? misfit.code() : FAILED;
    frame.fail(
        index,
        new Frame.Failure(
            code, target.name() + ": " + reason(cause) + ", in " + expression.text().strip()));
  }

  /** The JVM drops the message of an exception that it throws often, so those are not quoted. */
  private String reason(Throwable cause) {
    if (cause instanceof NullPointerException) {
      Set<String> nulls = nullColumns();
      return nulls.isEmpty()
          ? "a value is null"
          : String.join(" and ", nulls) + (nulls.size() == 1 ? " is null" : " are null");
    }
    String message = cause.getMessage();
    if (cause instanceof ValueException misfit) {
      return misfit.getMessage();
    }
    if (cause instanceof ArithmeticException) {
      return message == null || message.equals("/ by zero") ? "division by zero" : message;
    }
    boolean unsteady =
        cause instanceof ArrayIndexOutOfBoundsException || cause instanceof ClassCastException;
    return cause.getClass().getSimpleName() + (message == null || unsteady ? "" : ": " + message);
  }

  private Set<String> nullColumns() {
    Set<String> nulls = new LinkedHashSet<>();
    for (Reference reference : expression.references()) {
      if (frame.variables().contains(reference.variable())) {
        Batch batch = frame.batch(reference.variable());
        int column = batch.schema().indexOf(reference.member());
        if (column >= 0 && batch.column(column).isNull(index)) {
          nulls.add(Reference.spell(reference.variable(), reference.member()));
        }
      }
    }
    return nulls;
  }

  Vector result() {
    return result.build();
  }
}
