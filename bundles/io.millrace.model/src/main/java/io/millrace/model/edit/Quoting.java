package io.millrace.model.edit;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Spells a text as a YAML scalar, with quotes only where it would otherwise be read wrongly. */
final class Quoting {
  private static final String INDICATORS = "?:,[]{}#&*!|>'\"%@`";
  private static final Set<String> RESERVED = Set.of("", "null", "~", "-", "<<");
  private static final Pattern JSON_LITERAL =
      Pattern.compile("true|false|-?(0|[1-9][0-9]*)(\\.[0-9]+)?");

  private Quoting() {}

  /**
   * Spells a text on one line.
   *
   * @param inFlow whether it stands in brackets or braces
   */
  static String inline(String text, boolean inFlow) {
    if (!text.codePoints().allMatch(Quoting::isVisible)) {
      return doubleQuoted(text);
    }
    if (isPlain(text, inFlow)) {
      return text;
    }
    return text.contains("\"") || text.contains("\\")
        ? "'" + text.replace("'", "''") + "'"
        : "\"" + text + "\"";
  }

  static String json(String text) {
    return JSON_LITERAL.matcher(text).matches() ? text : doubleQuoted(text);
  }

  /** Whether a text of several lines can stand below a {@code |} as it is. */
  static boolean fitsBlock(String text) {
    return text.strip().contains("\n")
        && !Character.isWhitespace(text.charAt(0))
        && !text.endsWith("\n\n")
        && text.lines().noneMatch(line -> line.isBlank() && !line.isEmpty())
        && text.codePoints().allMatch(next -> next == '\n' || next == '\t' || isVisible(next));
  }

  static String doubleQuoted(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int next : text.codePoints().toArray()) {
      switch (next) {
        case '"', '\\' -> quoted.append('\\').appendCodePoint(next);
        case '\n' -> quoted.append("\\n");
        case '\r' -> quoted.append("\\r");
        case '\t' -> quoted.append("\\t");
        default ->
            quoted.append(
                isVisible(next)
                    ? Character.toString(next)
                    : String.format(Locale.ROOT, "\\u%04X", next));
      }
    }
    return quoted.append('"').toString();
  }

  private static boolean isPlain(String text, boolean inFlow) {
    return !RESERVED.contains(text)
        && INDICATORS.indexOf(text.charAt(0)) < 0
        && Stream.of(" ", "- ", "---", "...").noneMatch(text::startsWith)
        && Stream.of(" ", ":").noneMatch(text::endsWith)
        && Stream.of(": ", " #").noneMatch(text::contains)
        && !(inFlow && Stream.of(",", "[", "]", "{", "}", "?").anyMatch(text::contains));
  }

  private static boolean isVisible(int character) {
    return StreamReader.isPrintable(character)
        && !Character.isISOControl(character)
        && character != 0x2028
        && character != 0x2029
        && character != 0xFEFF;
  }
}
