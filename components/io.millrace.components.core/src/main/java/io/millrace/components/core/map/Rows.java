package io.millrace.components.core.map;

import io.millrace.api.data.Column;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Vector;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Frame;
import org.jspecify.annotations.Nullable;

/** A frame whose expressions can be computed for some of its rows only. */
record Rows(Frame frame) {
  private static final Frame.Failure SKIPPED = new Frame.Failure("SKIPPED", "");

  /** Computes an expression; no code runs for a skipped row, and its value has no meaning. */
  Vector evaluate(Expression expression, Column target, boolean @Nullable [] skipped) {
    if (skipped == null) {
      return expression.evaluate(frame, target);
    }
    Frame some = new Frame(frame.size());
    for (String variable : frame.variables()) {
      some.bind(variable, frame.batch(variable));
    }
    for (int row = 0; row < frame.size(); row++) {
      if (skipped[row] || frame.failure(row) != null) {
        some.fail(row, SKIPPED);
      }
    }
    Vector values = expression.evaluate(some, target);
    for (int row = 0; row < frame.size(); row++) {
      Frame.Failure failure = some.failure(row);
      if (failure != null && !skipped[row]) {
        frame.fail(row, failure);
      }
    }
    return values;
  }

  /** Returns 1 for the rows that meet a condition, and 0 for those that do not. */
  long[] test(Expression condition, boolean @Nullable [] skipped) {
    return ((LongVector) evaluate(condition, Expression.CONDITION, skipped)).values();
  }
}
