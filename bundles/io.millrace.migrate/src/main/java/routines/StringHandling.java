package routines;

import io.millrace.api.Pure;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Talend's text routines. Null gives null, or -1 where a number is due. */
@Pure
@SuppressWarnings("checkstyle:MethodName")
public final class StringHandling {
  private static final int PLAIN_DIGITS = 16;

  private StringHandling() {}

  /** Whether the characters are in alphabetical order. */
  public static boolean ALPHA(@Nullable String text) {
    return text != null
        && IntStream.range(1, text.length()).allMatch(at -> text.charAt(at - 1) <= text.charAt(at));
  }

  public static boolean IS_ALPHA(@Nullable String text) {
    return text != null && text.chars().allMatch(Character::isLetter);
  }

  public static @Nullable String CHANGE(
      @Nullable String text, @Nullable String regex, @Nullable String replacement) {
    return text == null || regex == null || replacement == null
        ? text
        : text.replaceAll(regex, replacement);
  }

  public static @Nullable String EREPLACE(
      @Nullable String text, @Nullable String regex, @Nullable String replacement) {
    return CHANGE(text, regex, replacement);
  }

  /** How often the part stands in the text. */
  public static int COUNT(@Nullable String text, @Nullable String part) {
    return text == null || part == null || part.isEmpty()
        ? 0
        : (text.length() - text.replace(part, "").length()) / part.length();
  }

  public static @Nullable String DOWNCASE(@Nullable String text) {
    return text == null ? null : text.toLowerCase(Locale.getDefault());
  }

  public static @Nullable String UPCASE(@Nullable String text) {
    return text == null ? null : text.toUpperCase(Locale.getDefault());
  }

  public static @Nullable String DQUOTE(@Nullable String text) {
    return text == null ? null : '"' + text + '"';
  }

  public static @Nullable String SQUOTE(@Nullable String text) {
    return text == null ? null : "'" + text + "'";
  }

  /** Counts from 0. */
  public static int INDEX(@Nullable String text, @Nullable String part) {
    return text == null || part == null ? -1 : text.indexOf(part);
  }

  public static @Nullable String LEFT(@Nullable String text, int count) {
    return text == null ? null : text.substring(0, Math.min(count, text.length()));
  }

  public static @Nullable String RIGHT(@Nullable String text, int count) {
    return text == null ? null : text.substring(Math.max(0, text.length() - count));
  }

  public static int LEN(@Nullable String text) {
    return text == null ? -1 : text.length();
  }

  public static String SPACE(int count) {
    return STR(' ', count);
  }

  public static String STR(char letter, int count) {
    return String.valueOf(letter).repeat(Math.max(0, count));
  }

  public static @Nullable String TRIM(@Nullable String text) {
    return text == null ? null : text.trim();
  }

  /** Trims the back only. */
  public static @Nullable String BTRIM(@Nullable String text) {
    return text == null ? null : text.stripTrailing();
  }

  /** Trims the front only. */
  public static @Nullable String FTRIM(@Nullable String text) {
    return text == null ? null : text.stripLeading();
  }

  /** This and the routines below take empty text for null. */
  public static @Nullable String LTRIM(@Nullable String text) {
    return LTRIM(text, null);
  }

  /** Trims any of the characters, or white space if there is none. */
  public static @Nullable String LTRIM(@Nullable String text, @Nullable String characters) {
    if (text == null || text.isEmpty()) {
      return null;
    }
    int start = 0;
    while (start < text.length() && isAmong(text.charAt(start), characters)) {
      start++;
    }
    return text.substring(start);
  }

  public static @Nullable String RTRIM(@Nullable String text) {
    return RTRIM(text, null);
  }

  public static @Nullable String RTRIM(@Nullable String text, @Nullable String characters) {
    if (text == null || text.isEmpty()) {
      return null;
    }
    int end = text.length();
    while (end > 0 && isAmong(text.charAt(end - 1), characters)) {
      end--;
    }
    return text.substring(0, end);
  }

  private static boolean isAmong(char letter, @Nullable String characters) {
    return (characters == null || characters.isEmpty())
        ? letter <= ' '
        : characters.indexOf(letter) >= 0;
  }

  /**
   * Where the part stands for the n-th time, counted from 1, or else 0.
   *
   * @param start counts from 1, or from the end for a search backwards
   */
  public static @Nullable Integer INSTR(
      @Nullable String text,
      @Nullable String part,
      @Nullable Integer start,
      @Nullable Integer occurrence) {
    if (text == null || part == null || text.isEmpty() || part.isEmpty()) {
      return null;
    }
    boolean backwards = start != null && start < 0;
    int from =
        start == null || start == 0
            ? 0
            : backwards ? text.length() + start + 1 - part.length() : start - 1;
    int found = -1;
    for (int left = occurrence == null ? 1 : occurrence; left > 0; left--) {
      found = backwards ? text.lastIndexOf(part, from) : text.indexOf(part, from);
      if (found < 0) {
        break;
      }
      from = backwards ? found - part.length() : found + part.length();
    }
    return found + 1;
  }

  /** A number as text, with an exponent only if it is very large or very small. */
  public static @Nullable String TO_CHAR(@Nullable Object number) {
    if (number == null) {
      return null;
    }
    BigDecimal exact = new BigDecimal(number.toString());
    return Math.abs(exact.precision() - exact.scale()) <= PLAIN_DIGITS
        ? exact.toPlainString()
        : number.toString();
  }

  /** Counts from 1, or from the end if the start is negative. */
  public static @Nullable String SUBSTR(
      @Nullable String text, int start, @Nullable Integer length) {
    if (text == null || text.isEmpty()) {
      return null;
    }
    int from = Math.max(0, start < 0 ? text.length() + start : start - 1);
    return LEFT(
        text.substring(Math.min(from, text.length())),
        length == null ? text.length() : Math.max(0, length));
  }

  public static @Nullable String LPAD(@Nullable String text, int length) {
    return LPAD(text, length, " ");
  }

  public static @Nullable String LPAD(@Nullable String text, int length, String padding) {
    return text == null || text.isEmpty() ? null : filling(text, length, padding) + text;
  }

  public static @Nullable String RPAD(@Nullable String text, int length) {
    return RPAD(text, length, " ");
  }

  public static @Nullable String RPAD(@Nullable String text, int length, String padding) {
    return text == null || text.isEmpty() ? null : text + filling(text, length, padding);
  }

  private static String filling(String text, int length, String padding) {
    int missing = Math.max(0, length - text.length());
    return (padding.isEmpty() ? " " : padding).repeat(missing).substring(0, missing);
  }
}
