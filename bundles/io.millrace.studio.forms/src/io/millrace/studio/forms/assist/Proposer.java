package io.millrace.studio.forms.assist;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Finds what could be typed at the caret. */
public interface Proposer {
  /** The proposals, which replace the text from {@code start} to the caret. */
  record Offer(int start, List<Proposal> proposals) {
    /** Those that begin with what has been typed, and then those that hold it elsewhere. */
    public static Offer matching(String before, int start, List<Proposal> all) {
      String typed = before.substring(start).toLowerCase(Locale.ROOT);
      List<Proposal> first = new ArrayList<>();
      List<Proposal> later = new ArrayList<>();
      for (Proposal proposal : all) {
        int place = proposal.text().toLowerCase(Locale.ROOT).indexOf(typed);
        if (place >= 0) {
          (place == 0 ? first : later).add(proposal);
        }
      }
      first.addAll(later);
      return new Offer(start, first);
    }
  }

  /** {@code before} is the text up to the caret. */
  Offer propose(String before);
}
