package io.millrace.components.core.map;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The result of a {@link DiskJoin}: the waiting rows beside their matches, in order. */
final class JoinedRows {
  private final JoinedFile waiting;
  private final MergedCandidates candidates;
  private final Matcher matcher;
  private final Deque<Joined> made = new ArrayDeque<>();
  private Matcher.@Nullable Pass pass;
  private int batchesRead;

  JoinedRows(MapPlan plan, LookupPlan lookup, JoinedFile waiting, MergedCandidates candidates) {
    this.waiting = waiting;
    this.candidates = candidates;
    matcher = new Matcher(plan, lookup, made::add);
  }

  /** Returns the next piece, or null after the last. */
  @Nullable Joined next() throws IOException {
    while (made.isEmpty()) {
      if (pass == null || pass.hasEnded()) {
        if (batchesRead == waiting.size()) {
          return null;
        }
        Joined rows = waiting.read(batchesRead++);
        pass = matcher.start(rows, candidates.forNext(rows.size()));
      }
      pass.step();
    }
    return made.remove();
  }

  void passTo(Joined.Receiver receiver) throws IOException {
    for (Joined piece = next(); piece != null; piece = next()) {
      receiver.accept(piece);
    }
  }
}
