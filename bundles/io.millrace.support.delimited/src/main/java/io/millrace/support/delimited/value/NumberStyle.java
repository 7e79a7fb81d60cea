package io.millrace.support.delimited.value;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a number is spelt.
 *
 * @param decimalSeparator an ASCII character, or 0 where no number may have a fraction
 * @param thousandsSeparators the characters of which one may stand between groups of digits
 */
public record NumberStyle(char decimalSeparator, String thousandsSeparators) {
  /** A decimal point and nothing else, as programs write numbers. */
  public static final NumberStyle PLAIN = new NumberStyle('.', "");

  /** Digits alone, which mean the same in every style. */
  public static final NumberStyle WHOLE = new NumberStyle('\0', "");

  /** Spaces, also the two that do not break, and the Swiss apostrophes. */
  private static final String NEVER_DECIMAL = " \u00a0\u202f'\u2019";

  /**
   * The styles that two settings leave open, the decimal point first.
   *
   * @param decimal a point, a comma, or null for either
   * @param thousands one character, empty for none, or null for any usual one
   * @throws IllegalArgumentException with a message for the user
   */
  public static List<NumberStyle> choices(@Nullable String decimal, @Nullable String thousands) {
    if (decimal != null && !decimal.equals(".") && !decimal.equals(",")) {
      throw new IllegalArgumentException("decimalSeparator must be '.' or ','");
    }
    if (thousands != null
        && (thousands.length() > 1
            || thousands.equals(decimal)
            || (!thousands.isEmpty() && Character.isLetterOrDigit(thousands.charAt(0))))) {
      throw new IllegalArgumentException(
          "thousandsSeparator must be one sign other than the decimal separator, or empty for none");
    }
    List<NumberStyle> styles = new ArrayList<>();
    for (String point : List.of(".", ",")) {
      if ((decimal == null || decimal.equals(point)) && !point.equals(thousands)) {
        String usual = (point.equals(",") ? "." : ",") + NEVER_DECIMAL;
        styles.add(new NumberStyle(point.charAt(0), requireNonNullElse(thousands, usual)));
      }
    }
    return styles;
  }

  /** Returns the number in the {@link #PLAIN} style, or null if its separators are misplaced. */
  public @Nullable String toPlain(String text) {
    // Nordic locales, and text copied from a page, have the typographic minus sign.
    String number = text.replace('\u2212', '-');
    int start = number.startsWith("-") || number.startsWith("+") ? 1 : 0;
    int end = digitsEnd(number, start);
    StringBuilder plain = new StringBuilder(number.length()).append(number, 0, end);
    if (end < number.length() && thousandsSeparators.indexOf(number.charAt(end)) >= 0) {
      if (end == start || end - start > 3 || number.charAt(start) == '0') {
        return null;
      }
      char thousands = number.charAt(end);
      int group = 0;
      // Indian numbers have groups of two before the last.
      while (end < number.length() && number.charAt(end) == thousands) {
        group = digitsEnd(number, end + 1) - end - 1;
        if (group != 3 && (group != 2 || thousands != ',')) {
          return null;
        }
        plain.append(number, end + 1, end + 1 + group);
        end += 1 + group;
      }
      if (group != 3) {
        return null;
      }
    }
    if (decimalSeparator != 0 && end < number.length() && number.charAt(end) == decimalSeparator) {
      plain.append('.');
      end++;
    }
    return number.indexOf('.', end) >= 0
        ? null
        : plain.append(number, end, number.length()).toString();
  }

  /** Where the digits end that start at an offset. */
  public static int digitsEnd(String text, int start) {
    int end = start;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    return end;
  }
}
