package io.millrace.components.formats.lines;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Planner;
import io.millrace.api.data.Schema;

/** The widths of a positional record's fields, in characters. */
final class Widths {
  static final String HELP =
      "Each column's width in characters, such as 5,20,8. The last may be * for the rest of the line, and a lone width is that of all.";
  static final String PADDING = "The character that fills a field.";
  static final String NULL_TEXT =
      "What stands for null. Unless set, a field of nothing but padding does, also for the empty string.";

  /** The width of a field that takes the rest of the line. */
  static final int REST = Integer.MAX_VALUE;

  private Widths() {}

  /** Throws IllegalArgumentException with a message for the user. */
  static int[] parse(String text, int columns) {
    String[] parts = text.strip().split("\\s*,\\s*", -1);
    if (parts.length != columns && parts.length != 1) {
      throw new IllegalArgumentException(
          "there are " + parts.length + " widths for " + columns + " columns");
    }
    int[] widths = new int[columns];
    for (int index = 0; index < columns; index++) {
      String part = parts[Math.min(index, parts.length - 1)];
      boolean rest = part.equals("*") && index == columns - 1;
      if (!rest && !part.matches("[1-9][0-9]{0,5}")) {
        throw new IllegalArgumentException(
            "'" + part + "' is not a width; give whole numbers, and * only at the end");
      }
      widths[index] = rest ? REST : Integer.parseInt(part);
    }
    return widths;
  }

  static void check(String text, Schema schema, String padding, Planner planner) {
    try {
      if (planner.isKnown("widths") && schema.size() > 0) {
        parse(text, schema.size());
      }
    } catch (IllegalArgumentException e) {
      planner.problem(requireNonNull(e.getMessage()), "widths");
    }
    if (planner.isKnown("padding") && !padding.matches("[ -~&&[^\\p{Alnum}]]")) {
      planner.problem("padding must be a space or an ASCII sign", "padding");
    }
  }

  /** Where so many characters of UTF-8 end, or the text does. */
  static int advance(byte[] data, int start, int end, int characters) {
    int at = start;
    for (int left = characters; left > 0 && at < end; left--) {
      at += data[at] >= 0 ? 1 : Integer.numberOfLeadingZeros(~data[at] << 24);
    }
    return at;
  }
}
