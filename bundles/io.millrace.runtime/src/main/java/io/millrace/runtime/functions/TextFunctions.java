package io.millrace.runtime.functions;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.JobException;
import io.millrace.api.Pure;
import io.millrace.support.text.ValueText;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Functions of text. They count in code points, and depend on no locale. */
@Pure
public final class TextFunctions {
  private static final Memo<String, Pattern> PATTERNS = Memo.ofPatterns(Pattern::compile);

  private TextFunctions() {}

  @Described(of = "text", help = "The text in capitals.", example = "\"Straße\"", gives = "STRASSE")
  public static @Nullable String upper(@Nullable String text) {
    return text == null ? null : text.toUpperCase(Locale.ROOT);
  }

  @Described(
      of = "text",
      help = "The text in small letters.",
      example = "\"TITLE\"",
      gives = "title")
  public static @Nullable String lower(@Nullable String text) {
    return text == null ? null : text.toLowerCase(Locale.ROOT);
  }

  @Described(
      of = "text",
      help = "Each word with a capital, and then small letters.",
      example = "\"ANNE-marie de luca\"",
      gives = "Anne-Marie De Luca")
  public static @Nullable String capitalize(@Nullable String text) {
    return text == null
        ? null
        : PATTERNS
            .get("(\\p{L})([\\p{L}\\p{M}]*)")
            .matcher(text)
            .replaceAll(
                word ->
                    Character.toString(Character.toTitleCase(word.group(1).codePointAt(0)))
                        + word.group(2).toLowerCase(Locale.ROOT));
  }

  @Described(
      of = "text",
      help = "The text without white space at either end.",
      example = "\"  a b \"",
      gives = "a b")
  public static @Nullable String trim(@Nullable String text) {
    return text == null ? null : text.strip();
  }

  @Described(
      of = "text",
      help = "The text without white space at its start.",
      example = "\"  a\"",
      gives = "a")
  public static @Nullable String trimStart(@Nullable String text) {
    return text == null ? null : text.stripLeading();
  }

  @Described(
      of = "text",
      help = "The text without white space at its end.",
      example = "\"a  \"",
      gives = "a")
  public static @Nullable String trimEnd(@Nullable String text) {
    return text == null ? null : text.stripTrailing();
  }

  @Described(
      of = "text",
      help =
          "The text trimmed, with one space for each run of white space, no-break spaces included.",
      example = "\" a \\t b \"",
      gives = "a b")
  public static @Nullable String collapseSpaces(@Nullable String text) {
    return text == null ? null : PATTERNS.get("(?U)\\s+").matcher(text).replaceAll(" ").strip();
  }

  @Described(
      of = "text",
      help = "The text without the accents on its letters.",
      example = "\"Crème brûlée\"",
      gives = "Creme brulee")
  public static @Nullable String removeAccents(@Nullable String text) {
    if (text == null) {
      return null;
    }
    String parted = Normalizer.normalize(text, Normalizer.Form.NFD);
    return Normalizer.normalize(
        PATTERNS.get("[\\x{300}-\\x{36f}]+").matcher(parted).replaceAll(""), Normalizer.Form.NFC);
  }

  @Described(of = "text", help = "The number of characters.", example = "\"naïve\"", gives = "5")
  public static @Nullable Integer length(@Nullable String text) {
    return text == null ? null : text.codePointCount(0, text.length());
  }

  @Described(
      of = "text",
      help = "Whether the text is null or has no characters.",
      example = "\"\"",
      gives = "true")
  public static boolean isEmpty(@Nullable String text) {
    return text == null || text.isEmpty();
  }

  @Described(
      of = "text",
      help = "Whether the text is null or has only white space.",
      example = "\" \"",
      gives = "true")
  public static boolean isBlank(@Nullable String text) {
    return text == null || text.isBlank();
  }

  @Described(
      of = "text",
      help = "Null for empty text, and otherwise the text.",
      example = "\"\"",
      gives = "null")
  public static @Nullable String emptyToNull(@Nullable String text) {
    return isEmpty(text) ? null : text;
  }

  @Described(
      of = "text, count",
      help = "The first characters, or all if there are fewer.",
      example = "\"Millrace\", 4",
      gives = "Mill")
  public static @Nullable String left(@Nullable String text, int count) {
    return text == null ? null : text.substring(0, advance(text, count));
  }

  @Described(
      of = "text, count",
      help = "The last characters, or all if there are fewer.",
      example = "\"Millrace\", 4",
      gives = "race")
  public static @Nullable String right(@Nullable String text, int count) {
    return text == null
        ? null
        : text.substring(advance(text, text.codePointCount(0, text.length()) - Math.max(0, count)));
  }

  @Described(
      of = "text, start",
      help = "The characters from start on, counted from 0.",
      example = "\"Millrace\", 4",
      gives = "race")
  public static @Nullable String substring(@Nullable String text, int start) {
    return text == null ? null : text.substring(advance(text, start));
  }

  @Described(
      of = "text, start, end",
      help = "The characters from start up to, but not including, end, as far as there are any.",
      example = "\"Millrace\", 4, 20",
      gives = "race")
  public static @Nullable String substring(@Nullable String text, int start, int end) {
    return substring(left(text, end), start);
  }

  @Described(
      of = "text, part",
      help = "Whether the part is in the text.",
      example = "\"Millrace\", \"ll\"",
      gives = "true")
  public static boolean contains(@Nullable String text, @Nullable String part) {
    return text != null && part != null && text.contains(part);
  }

  @Described(
      of = "text, start",
      help = "Whether the text starts so.",
      example = "null, \"M\"",
      gives = "false")
  public static boolean startsWith(@Nullable String text, @Nullable String start) {
    return text != null && start != null && text.startsWith(start);
  }

  @Described(
      of = "text, end",
      help = "Whether the text ends so.",
      example = "\"a.csv\", \".csv\"",
      gives = "true")
  public static boolean endsWith(@Nullable String text, @Nullable String end) {
    return text != null && end != null && text.endsWith(end);
  }

  @Described(
      of = "text, part",
      help = "Where the part first stands, counted from 0, or -1.",
      example = "\"Millrace\", \"race\"",
      gives = "4")
  public static @Nullable Integer indexOf(@Nullable String text, @Nullable String part) {
    if (text == null || part == null) {
      return null;
    }
    int at = text.indexOf(part);
    return at < 0 ? -1 : text.codePointCount(0, at);
  }

  @Described(
      of = "text, part, replacement",
      help = "The text with each such part replaced.",
      example = "\"1.2.3\", \".\", \"-\"",
      gives = "1-2-3")
  public static @Nullable String replace(@Nullable String text, String part, String replacement) {
    return text == null ? null : text.replace(part, replacement);
  }

  @Described(
      of = "text, regex, replacement",
      help = "The text with each match replaced. $1 in the replacement is the first group.",
      example = "\"a1b22\", \"[0-9]+\", \"#\"",
      gives = "a#b#")
  public static @Nullable String replacePattern(
      @Nullable String text, String regex, String replacement) {
    return text == null ? null : PATTERNS.get(regex).matcher(text).replaceAll(replacement);
  }

  @Described(
      of = "text, regex",
      help = "Whether the whole text matches.",
      example = "\"AB12\", \"[A-Z]+[0-9]+\"",
      gives = "true")
  public static boolean matches(@Nullable String text, String regex) {
    return text != null && PATTERNS.get(regex).matcher(text).matches();
  }

  @Described(
      of = "text, regex",
      help =
          "The first match, or its first group if the pattern has groups; null if there is none.",
      example = "\"order 42\", \"order ([0-9]+)\"",
      gives = "42")
  public static @Nullable String extract(@Nullable String text, String regex) {
    Matcher match = text == null ? null : PATTERNS.get(regex).matcher(text);
    return match != null && match.find() ? match.group(Math.min(1, match.groupCount())) : null;
  }

  @Described(
      of = "text, separator, index",
      help = "One of the parts between the separators, counted from 0; null if there are too few.",
      example = "\"a;b;c\", \";\", 1",
      gives = "b")
  public static @Nullable String splitPart(@Nullable String text, String separator, int index) {
    if (separator.isEmpty()) {
      throw new JobException("splitPart needs a separator");
    }
    if (text == null || index < 0) {
      return null;
    }
    int start = 0;
    for (int passed = 0; passed < index; passed++) {
      int next = text.indexOf(separator, start);
      if (next < 0) {
        return null;
      }
      start = next + separator.length();
    }
    int end = text.indexOf(separator, start);
    return text.substring(start, end < 0 ? text.length() : end);
  }

  @Described(
      of = "value, width, padding",
      help = "The value as text, filled on the left to the width. Longer text is not cut.",
      example = "42, 5, '0'",
      gives = "00042")
  public static @Nullable String padLeft(@Nullable Object value, int width, char padding) {
    String text = toText(value);
    return text == null ? null : padding(text, width, padding) + text;
  }

  @Described(
      of = "value, width, padding",
      help = "The value as text, filled on the right to the width. Longer text is not cut.",
      example = "\"ab\", 4, '.'",
      gives = "ab..")
  public static @Nullable String padRight(@Nullable Object value, int width, char padding) {
    String text = toText(value);
    return text == null ? null : text + padding(text, width, padding);
  }

  @Described(
      of = "values...",
      help = "The values that are not null, as one text.",
      example = "\"A\", null, 7",
      gives = "A7")
  public static String concat(@Nullable Object... values) {
    return join("", values);
  }

  @Described(
      of = "separator, values...",
      help = "The values that are not null, with the separator between them.",
      example = "\", \", \"Oslo\", null, \"Norway\"",
      gives = "Oslo, Norway")
  public static String join(String separator, @Nullable Object... values) {
    StringJoiner joined = new StringJoiner(separator);
    for (Object value : values) {
      if (value != null) {
        joined.add(ValueText.format(value));
      }
    }
    return joined.toString();
  }

  @Described(
      of = "value",
      help = "The value as a file would hold it: ISO dates, plain decimals, JSON documents.",
      example = "new BigDecimal(\"1E+3\")",
      gives = "1000")
  public static @Nullable String toText(@Nullable Object value) {
    return value == null ? null : ValueText.format(value);
  }

  @Described(
      of = "text",
      help = "The SHA-256 digest of the UTF-8 bytes, in hexadecimal.",
      example = "\"abc\"",
      gives = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad")
  public static @Nullable String sha256(@Nullable String text) {
    return text == null ? null : digest("SHA-256", text);
  }

  @Described(
      of = "text",
      help = "The MD5 digest of the UTF-8 bytes, in hexadecimal.",
      example = "\"abc\"",
      gives = "900150983cd24fb0d6963f7d28e17f72")
  public static @Nullable String md5(@Nullable String text) {
    return text == null ? null : digest("MD5", text);
  }

  /** The offset after a number of characters, or else the text's end. */
  private static int advance(String text, int count) {
    int at = 0;
    for (int left = count; left > 0 && at < text.length(); left--) {
      at += Character.charCount(text.codePointAt(at));
    }
    return at;
  }

  private static String padding(String text, int width, char padding) {
    return String.valueOf(padding)
        .repeat(Math.max(0, width - text.codePointCount(0, text.length())));
  }

  private static String digest(String algorithm, String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance(algorithm).digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has " + algorithm, e);
    }
  }
}
