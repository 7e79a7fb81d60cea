package io.millrace.components.core.map;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Vector;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Frame;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Computes the variables and outputs of joined rows. One serves one thread. */
final class Router implements Joined.Receiver {
  private final MapPlan plan;
  private final Delivery delivery;
  private final boolean rowByRow;
  private final Set<String> variablesForUnmatched;
  private final boolean hasRestOutput;
  private Vector[] carried;

  /** What was carried before the current input row, which a reject puts back. */
  private Vector[] carriedBefore;

  /** The rows that one output got, and for each the joined row that it was made from. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Routed(Batch rows, int @Nullable [] sources) {
    int source(int row) {
      return sources == null ? row : sources[row];
    }
  }

  /**
   * Creates a router.
   *
   * @param rowByRow whether all of a row's expressions must run before any of the next row's
   */
  Router(MapPlan plan, Delivery delivery, boolean rowByRow) {
    this.plan = plan;
    this.delivery = delivery;
    this.rowByRow = rowByRow;
    List<Expression> forUnmatched = new ArrayList<>();
    boolean rest = false;
    for (OutputPlan output : plan.outputs()) {
      rest |= output.takesRest();
      if (output.takesUnmatched()) {
        forUnmatched.addAll(output.values());
        if (output.filter() != null) {
          forUnmatched.add(output.filter());
        }
      }
    }
    hasRestOutput = rest;
    variablesForUnmatched = plan.variables().readBy(forUnmatched);
    carried = plan.variables().initialValues();
    carriedBefore = carried;
  }

  @Override
  public void accept(Joined joined) throws IOException {
    if (rowByRow && joined.size() > 1) {
      for (int row = 0; row < joined.size(); row++) {
        route(joined.only(row));
      }
    } else {
      route(joined);
    }
  }

  private void route(Joined joined) throws IOException {
    if (joined.size() == 0) {
      delivery.endRow();
      return;
    }
    if (!delivery.continuesRow(joined)) {
      carriedBefore = carried;
    }
    Frame frame = plan.frameOf(joined);
    Rows rows = new Rows(frame);
    boolean[] unmatched = markStates(joined, frame);
    carried = plan.variables().compute(rows, unmatched, variablesForUnmatched, carried);
    Routed[] routed = new Routed[plan.outputs().size()];
    boolean[] taken = hasRestOutput ? new boolean[joined.size()] : null;
    for (int i = 0; i < routed.length; i++) {
      if (plan.outputs().get(i).takes() == MapRows.Takes.JOINED) {
        routed[i] = compute(plan.outputs().get(i), rows, unmatched);
        for (int row = 0; taken != null && row < routed[i].rows().size(); row++) {
          taken[routed[i].source(row)] = true;
        }
      }
    }
    for (int i = 0; i < routed.length; i++) {
      OutputPlan output = plan.outputs().get(i);
      if (output.takes() != MapRows.Takes.JOINED) {
        routed[i] = compute(output, rows, notOffered(output, joined.size(), unmatched, taken));
      }
    }
    if (delivery.deliver(joined, frame, routed)) {
      carried = carriedBefore;
    }
  }

  /** Marks the rows that have failed already, and returns those that are unmatched, if any. */
  private static boolean @Nullable [] markStates(Joined joined, Frame frame) {
    boolean[] unmatched = null;
    for (int row = 0; joined.hasStates() && row < joined.size(); row++) {
      Frame.Failure state = joined.state(row);
      if (state != null && state.code().equals(Joined.UNMATCHED.code())) {
        unmatched = unmatched == null ? new boolean[joined.size()] : unmatched;
        unmatched[row] = true;
      } else if (state != null) {
        frame.fail(row, state);
      }
    }
    return unmatched;
  }

  private static boolean[] notOffered(
      OutputPlan output, int size, boolean @Nullable [] unmatched, boolean @Nullable [] taken) {
    boolean[] skipped = new boolean[size];
    for (int row = 0; row < size; row++) {
      skipped[row] =
          (unmatched != null && unmatched[row])
              ? !output.takesUnmatched()
              : !output.takesRest() || (taken != null && taken[row]);
    }
    return skipped;
  }

  private static Routed compute(OutputPlan output, Rows rows, boolean @Nullable [] skipped) {
    Frame frame = rows.frame();
    if (output.filter() == null && skipped == null) {
      return new Routed(output.compute(frame), null);
    }
    long[] passes = output.filter() == null ? null : rows.test(output.filter(), skipped);
    int[] sources = new int[frame.size()];
    int count = 0;
    for (int row = 0; row < sources.length; row++) {
      boolean offered = (skipped == null || !skipped[row]) && frame.failure(row) == null;
      if (offered && (passes == null || passes[row] != 0)) {
        sources[count++] = row;
      }
    }
    Frame selected = frame.select(sources, count);
    Batch result = output.compute(selected);
    for (int row = 0; selected.hasFailures() && row < count; row++) {
      Frame.Failure failure = selected.failure(row);
      if (failure != null) {
        frame.fail(sources[row], failure);
      }
    }
    return new Routed(result, sources);
  }
}
