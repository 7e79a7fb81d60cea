package io.millrace.components.core.map;

import io.millrace.api.data.Batch;
import io.millrace.api.expression.Frame;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of one input batch, each beside the lookup rows joined to it so far. An input row with
 * several matches appears several times, and may go on in the next piece.
 */
final class Joined {
  /** The state of a row that an inner join did not match. It is joined no further. */
  static final Frame.Failure UNMATCHED = new Frame.Failure("UNMATCHED", "");

  private final Batch[] tables;
  private final int @Nullable [] origins;
  private final Frame.@Nullable Failure @Nullable [] states;
  private final boolean last;

  /** Takes joined rows, piece by piece, in order. */
  interface Receiver {
    void accept(Joined rows) throws IOException;
  }

  /**
   * Creates a piece.
   *
   * @param tables the input's rows, then each lookup's
   * @param origins each row's index in the input batch; null if that is its own index
   * @param states why a row goes no further; null if all do
   * @param last whether no more rows of the input batch follow
   */
  Joined(
      Batch[] tables,
      int @Nullable [] origins,
      Frame.@Nullable Failure @Nullable [] states,
      boolean last) {
    this.tables = tables;
    this.origins = origins;
    this.states = states;
    this.last = last;
  }

  static Joined of(Batch input) {
    return new Joined(new Batch[] {input}, null, null, true);
  }

  int size() {
    return tables[0].size();
  }

  int tableCount() {
    return tables.length;
  }

  Batch table(int index) {
    return tables[index];
  }

  int origin(int row) {
    return origins == null ? row : origins[row];
  }

  boolean hasStates() {
    return states != null;
  }

  Frame.@Nullable Failure state(int row) {
    return states == null ? null : states[row];
  }

  Frame.@Nullable Failure @Nullable [] copyOfStates() {
    return states == null ? null : states.clone();
  }

  Joined withStates(Frame.@Nullable Failure @Nullable [] newStates) {
    return new Joined(tables, origins, newStates, last);
  }

  boolean isLast() {
    return last;
  }

  /** Returns the given rows, with new states, beside one more lookup's rows. */
  Joined join(
      int[] rows, Batch lookup, Frame.@Nullable Failure @Nullable [] newStates, boolean ends) {
    int count = lookup.size();
    Batch[] joined = Arrays.copyOf(tables, tables.length + 1);
    joined[tables.length] = lookup;
    if (isEveryRow(rows, count)) {
      return new Joined(joined, origins, newStates, last && ends);
    }
    for (int i = 0; i < tables.length; i++) {
      joined[i] = tables[i].select(rows, count);
    }
    int[] newOrigins = rows;
    if (origins != null) {
      newOrigins = new int[count];
      for (int i = 0; i < count; i++) {
        newOrigins[i] = origins[rows[i]];
      }
    }
    return new Joined(joined, newOrigins, newStates, last && ends);
  }

  /** Returns one row as a piece of its own, which counts as last if its input row ends with it. */
  Joined only(int row) {
    Batch[] one = new Batch[tables.length];
    for (int i = 0; i < one.length; i++) {
      one[i] = tables[i].slice(row, row + 1);
    }
    Frame.Failure state = state(row);
    boolean ends = row + 1 < size() ? origin(row + 1) != origin(row) : last;
    return new Joined(
        one, new int[] {origin(row)}, state == null ? null : new Frame.Failure[] {state}, ends);
  }

  private boolean isEveryRow(int[] rows, int count) {
    if (count != size()) {
      return false;
    }
    for (int i = 0; i < count; i++) {
      if (rows[i] != i) {
        return false;
      }
    }
    return true;
  }
}
