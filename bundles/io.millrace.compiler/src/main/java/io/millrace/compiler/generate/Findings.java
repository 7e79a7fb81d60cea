package io.millrace.compiler.generate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What compiling a job's Java showed, and its final source has to say.
 *
 * @param impureCalls for each component that may have side effects, the first reason
 * @param comparisons where Talend's Java compares values with {@code ==} or {@code !=}
 */
public record Findings(Map<String, String> impureCalls, List<Comparison> comparisons) {
  /**
   * A comparison, by offsets from the start of its piece of Java. Each end is exclusive.
   *
   * @param span the number of that piece among the source's
   */
  public record Comparison(
      int span, int leftStart, int leftEnd, int rightStart, int rightEnd, boolean equal) {}

  public static Findings none() {
    return new Findings(new HashMap<>(), new ArrayList<>());
  }

  public boolean isEmpty() {
    return impureCalls.isEmpty() && comparisons.isEmpty();
  }

  /** Returns a piece of Java with its comparisons made by value. */
  String mended(int span, String java) {
    String[] pieces =
        java.chars().mapToObj(next -> String.valueOf((char) next)).toArray(String[]::new);
    for (Comparison own : comparisons) {
      if (own.span() == span) {
        String call = (own.equal() ? "" : "!") + "java.util.Objects.equals(";
        pieces[own.leftStart()] = call + pieces[own.leftStart()];
        Arrays.fill(pieces, own.leftEnd(), own.rightStart(), "");
        pieces[own.leftEnd()] = ", ";
        pieces[own.rightEnd() - 1] += ")";
      }
    }
    return String.join("", pieces);
  }
}
