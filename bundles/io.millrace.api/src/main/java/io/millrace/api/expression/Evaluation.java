package io.millrace.api.expression;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import org.jspecify.annotations.Nullable;

/** One pass of an expression over a frame: the cursor and result of the generated loop. */
public final class Evaluation extends CurrentRow {
  /** The {@code errorCode} of a row for which an expression threw. */
  public static final String FAILED = "EXPRESSION_FAILED";

  private final Expression expression;
  private final Frame frame;
  private final Column target;
  private final VectorBuilder result;

  Evaluation(Expression expression, Frame frame, Column target) {
    this.expression = expression;
    this.frame = frame;
    this.target = target;
    result = VectorBuilder.of(target.type(), frame.size());
  }

  @Override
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
    String reason = Thrown.reason(cause, expression, this, frame.variables());
    frame.fail(
        index,
        new Frame.Failure(
            Thrown.code(cause),
            target.name() + ": " + reason + ", in " + expression.text().strip()));
  }

  Vector result() {
    return result.build();
  }
}
