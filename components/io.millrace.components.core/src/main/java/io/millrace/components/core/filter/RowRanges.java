package io.millrace.components.core.filter;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Row numbers as {@code 1,5,10..20,100..} spells them. */
record RowRanges(List<RowRanges.Range> ranges) {
  private static final Pattern RANGE =
      Pattern.compile("(\\d{1,18})(\\s*(?:\\.\\.|-)\\s*(\\d{1,18})?)?");

  record Range(long first, long last) {}

  /**
   * Reads the ranges.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  static RowRanges parse(String text) {
    List<Range> ranges = new ArrayList<>();
    for (String part : text.split(",", -1)) {
      Matcher range = RANGE.matcher(part.strip());
      if (!range.matches()) {
        throw new IllegalArgumentException(
            "'" + part.strip() + "' is no row number or range; write for example 1,5,10..20");
      }
      long first = Long.parseLong(range.group(1));
      long last =
          range.group(2) == null
              ? first
              : range.group(3) == null ? Long.MAX_VALUE : Long.parseLong(range.group(3));
      if (first < 1 || last < first) {
        throw new IllegalArgumentException(
            "'"
                + part.strip()
                + "' holds no row; rows count from 1, and a range names its first row first");
      }
      ranges.add(new Range(first, last));
    }
    return new RowRanges(ranges);
  }

  /** Which of {@code count} rows, numbered from {@code first}, are in a range. */
  boolean[] among(long first, int count) {
    boolean[] inside = new boolean[count];
    for (Range range : ranges) {
      long from = Math.max(0, range.first() - first);
      long to = Math.min(count - 1, range.last() - first);
      if (from <= to) {
        Arrays.fill(inside, (int) from, (int) to + 1, true);
      }
    }
    return inside;
  }
}
