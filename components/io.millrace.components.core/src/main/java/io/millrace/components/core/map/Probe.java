package io.millrace.components.core.map;

import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.api.expression.Frame;
import org.jspecify.annotations.Nullable;

/**
 * The key values that some rows look for.
 *
 * @param rows the rows, among them any whose key expression failed
 * @param hopeless the rows that can match nothing; null if there is none
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and read in inner loops.
record Probe(Joined rows, Vector[] keys, boolean @Nullable [] hopeless) {

  static Probe of(Joined rows, LookupPlan lookup, MapPlan plan) {
    int size = rows.size();
    Vector[] keys = new Vector[lookup.keys().size()];
    Frame.@Nullable Failure[] states = rows.copyOfStates();
    boolean[] hopeless = null;
    for (int i = 0; i < keys.length; i++) {
      LookupPlan.Key key = lookup.keys().get(i);
      Frame frame = plan.frameOf(rows);
      for (int row = 0; states != null && row < size; row++) {
        if (states[row] != null) {
          frame.fail(row, states[row]);
        }
      }
      keys[i] = key.value().evaluate(frame, key.target());
      boolean[] nulls = lookup.settings().matchNulls() ? null : keys[i].nulls();
      if (nulls == null && !frame.hasFailures()) {
        continue;
      }
      hopeless = hopeless == null ? new boolean[size] : hopeless;
      for (int row = 0; row < size; row++) {
        Frame.Failure failure = frame.failure(row);
        hopeless[row] |= failure != null || (nulls != null && nulls[row]);
        // A value that the lookup's column cannot hold is no fault; it just equals nothing there.
        if (failure != null && !failure.code().equals(ValueException.DOES_NOT_FIT)) {
          states = states == null ? new Frame.Failure[size] : states;
          states[row] = failure;
        }
      }
    }
    if (keys.length == 0 && states != null) {
      hopeless = new boolean[size];
      for (int row = 0; row < size; row++) {
        hopeless[row] = states[row] != null;
      }
    }
    return new Probe(rows.withStates(states), keys, hopeless);
  }
}
