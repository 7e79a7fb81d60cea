package io.millrace.components.core.map;

import io.millrace.api.data.Batch;
import io.millrace.api.data.ValueException;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Frame;
import io.millrace.support.text.ValueText;
import java.io.IOException;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Decides which candidates are joined to each row: by the lookup's filter, match and join. */
final class Matcher {
  /** The {@code errorCode} of a row with several matches under {@code match: unique}. */
  static final String NOT_UNIQUE = "MATCH_NOT_UNIQUE";

  private final MapPlan plan;
  private final LookupPlan lookup;
  private final MapRows.Match match;
  private final boolean keepsUnmatched;
  private final Joined.Receiver next;

  Matcher(MapPlan plan, LookupPlan lookup, Joined.Receiver next) {
    this.plan = plan;
    this.lookup = lookup;
    this.next = next;
    match = lookup.settings().match();
    keepsUnmatched = plan.takesUnmatched();
  }

  void join(Joined rows, Candidates candidates) throws IOException {
    Pass pass = start(rows, candidates);
    while (!pass.hasEnded()) {
      pass.step();
    }
  }

  /** The same, for a caller that takes the pieces one step at a time. */
  Pass start(Joined rows, Candidates candidates) {
    return new Pass(rows, candidates);
  }

  /** One walk over the candidates of some rows. */
  final class Pass {
    private boolean ended;
    private final Joined input;
    private final Candidates candidates;

    // What is known of the row whose candidates are being read.
    private int row = -1;
    private int found;
    private int chosen;
    private LookupTable chosenFrom;
    private Frame.@Nullable Failure state;

    // The piece that is being made.
    private int[] rows = new int[0];
    private int[] matches = new int[0];
    private Frame.@Nullable Failure @Nullable [] states;
    private int count;

    private Pass(Joined input, Candidates candidates) {
      this.input = input;
      this.candidates = candidates;
      chosenFrom = candidates.table;
    }

    boolean hasEnded() {
      return ended;
    }

    /** Passes on up to two pieces. */
    void step() throws IOException {
      ended = !candidates.advance();
      takePiece(!ended);
    }

    private void takePiece(boolean more) throws IOException {
      Expression filter = lookup.settings().filter();
      Frame tested = null;
      long[] passes = null;
      if (filter != null) {
        Batch beside = candidates.table.select(candidates.matches, candidates.count);
        tested = plan.frameOf(input.join(candidates.rows, beside, null, false));
        passes = new Rows(tested).test(filter, withoutCandidate());
      }
      startPiece();
      for (int i = 0; i < candidates.count; i++) {
        if (candidates.rows[i] != row) {
          endRow();
          row = candidates.rows[i];
          found = 0;
          state = input.state(row);
        }
        boolean settled = state != null || (found > 0 && match == MapRows.Match.FIRST);
        if (candidates.matches[i] == Candidates.NONE || settled) {
          continue;
        }
        state = tested == null ? null : tested.failure(i);
        if (state == null && (passes == null || passes[i] != 0)) {
          take(candidates.matches[i]);
        }
      }
      if (!more) {
        endRow();
      }
      emit(candidates.table, !more);
    }

    private boolean[] withoutCandidate() {
      boolean[] skipped = new boolean[candidates.count];
      for (int i = 0; i < skipped.length; i++) {
        skipped[i] = candidates.matches[i] == Candidates.NONE;
      }
      return skipped;
    }

    private void take(int candidate) {
      found++;
      if (match == MapRows.Match.ALL) {
        add(candidate, null);
      } else if (match == MapRows.Match.UNIQUE && found > 1) {
        state = new Frame.Failure(NOT_UNIQUE, notUnique(candidate));
      } else {
        chosen = candidate;
        chosenFrom = candidates.table;
      }
    }

    private String notUnique(int candidate) {
      StringJoiner key = new StringJoiner(", ", " with ", "").setEmptyValue("");
      Batch repeated = candidates.table.select(new int[] {candidate}, 1);
      for (int i = 0; i < lookup.keys().size(); i++) {
        Object value = repeated.column(i).get(0);
        String text = value == null ? "null" : ValueException.quote(ValueText.format(value));
        key.add(repeated.schema().column(i).name() + " " + text);
      }
      return lookup.link()
          + " has more than one row"
          + key
          + "; to choose one, set match: first or last";
    }

    @SuppressWarnings("ReferenceEquality") // Whether it is the very table is the question.
    private void endRow() throws IOException {
      if (row < 0) {
        return;
      }
      if (state != null) {
        add(Candidates.NONE, state);
      } else if (found == 0) {
        if (!lookup.isInner() || keepsUnmatched) {
          add(Candidates.NONE, lookup.isInner() ? Joined.UNMATCHED : null);
        }
      } else if (match != MapRows.Match.ALL) {
        add(chosen, null);
        if (chosenFrom != candidates.table) {
          // The choice was made in an earlier piece, so this row is the first of this one.
          emit(chosenFrom, false);
          startPiece();
        }
      }
    }

    private void startPiece() {
      rows = new int[candidates.count + 1];
      matches = new int[rows.length];
      states = null;
      count = 0;
    }

    private void add(int candidate, Frame.@Nullable Failure rowState) {
      if (rowState != null) {
        states = states == null ? new Frame.Failure[rows.length] : states;
        states[count] = rowState;
      }
      rows[count] = row;
      matches[count++] = candidate;
    }

    private void emit(LookupTable table, boolean ends) throws IOException {
      if (count > 0 || (ends && input.isLast())) {
        next.accept(input.join(rows, table.select(matches, count), states, ends));
      }
    }
  }
}
