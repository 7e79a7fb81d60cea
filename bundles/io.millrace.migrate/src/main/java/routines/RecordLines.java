package routines;

import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Spells a row as a line of a file that has several kinds of rows. A null is empty. */
public final class RecordLines {
  private RecordLines() {}

  /** Refuses a value that would shift the columns. */
  public static String delimited(String separator, @Nullable Object[] values) {
    StringJoiner line = new StringJoiner(separator);
    for (Object value : values) {
      String text = text(value);
      if (!separator.isEmpty() && text.contains(separator)) {
        throw new IllegalArgumentException("'" + text + "' holds the separator");
      }
      line.add(text);
    }
    return line.toString();
  }

  /**
   * Pads each value to its width.
   *
   * @param align L, R or C
   * @param keep which part of a longer value stays: L, R, M, or A for all of it
   */
  public static String positional(
      int[] widths, char padding, char align, char keep, @Nullable Object[] values) {
    StringBuilder line = new StringBuilder();
    String pad = String.valueOf(padding);
    for (int index = 0; index < values.length; index++) {
      String text = text(values[index]);
      int spare = widths[index] - text.length();
      if (spare >= 0) {
        int before = align == 'L' ? 0 : align == 'R' ? spare : spare / 2;
        line.append(pad.repeat(before)).append(text).append(pad.repeat(spare - before));
      } else {
        int from = keep == 'R' ? -spare : keep == 'M' ? -spare / 2 : 0;
        line.append(text, from, keep == 'A' ? text.length() : from + widths[index]);
      }
    }
    return line.toString();
  }

  private static String text(@Nullable Object value) {
    String text = Objects.toString(value, "");
    if (text.indexOf('\n') >= 0 || text.indexOf('\r') >= 0) {
      throw new IllegalArgumentException("'" + text + "' holds a line break");
    }
    return text;
  }
}
