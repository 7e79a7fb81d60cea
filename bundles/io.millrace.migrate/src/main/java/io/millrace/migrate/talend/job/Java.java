package io.millrace.migrate.talend.job;

import io.millrace.api.expression.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads and rewrites Talend's Java as text. Nothing is run. */
public final class Java {
  private static final Pattern SETS_SHARED =
      Pattern.compile(
          "globalMap\\s*\\.\\s*put|context\\.(setProperty|put\\b|\\w+\\s*([-+]?=(?!=)|\\+\\+))");

  private Java() {}

  /** Whether the code changes the context or globalMap. */
  static boolean setsSharedValues(String code) {
    return SETS_SHARED.matcher(code).find() && SETS_SHARED.matcher(withoutComments(code)).find();
  }

  /** Gives code the line ends and spaces that let YAML show it as a block. */
  public static String tidy(String code) {
    return code.replaceAll("\r\n?", "\n").replaceAll("(?m)[ \t]+$", "").strip();
  }

  /** The words, literals and signs, with the spaces between them but without comments. */
  static List<String> tokens(String code) {
    List<String> tokens = new ArrayList<>();
    for (int at = 0; at < code.length(); ) {
      int end = Reference.endOfToken(code, at);
      String token = code.substring(at, end);
      tokens.add(token.startsWith("//") || token.startsWith("/*") ? " " : token);
      at = end;
    }
    return tokens;
  }

  /** Talend lets the literals of SQL run over several lines, which Java does not. */
  static String withEscapedLines(String code) {
    return tokens(code).stream()
        .map(token -> token.startsWith("\"") ? token.replace("\n", "\\n") : token)
        .collect(Collectors.joining())
        .strip();
  }

  public static String withoutComments(String code) {
    return String.join("", tokens(code)).strip();
  }

  /** An expression, without the semicolon that Talend tolerates. Empty if it is only comments. */
  public static String expression(String code) {
    return withoutComments(code).isEmpty() ? "" : tidy(code).replaceFirst("[;\\s]+$", "");
  }

  /** The text of a string or character literal, or null for any other Java. */
  public static @Nullable String literal(String code) {
    if (code.strip().equals("\"\"\"")) {
      return "\""; // Talend's own spelling of a quote in the CSV options.
    }
    List<String> tokens = tokens(withoutComments(code));
    String token = tokens.size() == 1 ? tokens.get(0) : "";
    if (token.length() < 2
        || "\"'".indexOf(token.charAt(0)) < 0
        || !token.endsWith(token.substring(0, 1))) {
      return null;
    }
    try {
      return Pattern.compile("\\\\(?:u+(\\p{XDigit}{4})|.)")
          .matcher(token.substring(1, token.length() - 1))
          .replaceAll(
              escape ->
                  Matcher.quoteReplacement(
                      escape.group(1) == null ? escape.group() : unicode(escape.group(1))))
          .translateEscapes();
    } catch (IllegalArgumentException badEscape) {
      return null;
    }
  }

  private static String unicode(String hex) {
    return Character.toString(Integer.parseInt(hex, 16)).replace("\\", "\\\\");
  }

  /** The text that literals joined by plus give, or null if anything else takes part. */
  public static @Nullable String constant(String code) {
    StringBuilder text = new StringBuilder();
    for (String operand : operands(code)) {
      String literal = literal(operand);
      if (literal == null) {
        return null;
      }
      text.append(literal);
    }
    return text.toString();
  }

  public static String quote(String text) {
    return '"'
        + text.replace("\\", "\\\\")
            .replace("\"", "\\\"")
            .replace("\n", "\\n")
            .replace("\r", "\\r")
            .replace("\t", "\\t")
        + '"';
  }

  /** What an expression joins with plus or concat. Any other is its own only operand. */
  public static List<String> operands(String code) {
    String bare = unwrap(withoutComments(code));
    List<String> parts = split(bare, "+");
    if (parts.stream()
        .anyMatch(part -> part.isEmpty() || outermost(part).matches("(?s).*[?<>=&|^*/%-].*"))) {
      return List.of(bare);
    }
    List<String> operands = new ArrayList<>();
    for (String part : parts) {
      String outline = outermost(part);
      int call = outline.lastIndexOf(".concat(");
      if (call > 0 && outline.substring(call).matches("\\.concat\\( *\\)")) {
        operands.addAll(operands(part.substring(0, call)));
        operands.addAll(operands(part.substring(call + ".concat".length())));
      } else {
        operands.add(part);
      }
    }
    return operands;
  }

  /** Cuts at a sign wherever it stands outside brackets and literals. */
  public static List<String> split(String code, String sign) {
    String outline = outermost(code);
    List<String> parts = new ArrayList<>();
    int from = 0;
    for (int at = outline.indexOf(sign); at >= 0; at = outline.indexOf(sign, from)) {
      parts.add(code.substring(from, at).strip());
      from = at + sign.length();
    }
    parts.add(code.substring(from).strip());
    return parts;
  }

  /** Takes off the parentheses around a whole expression. */
  static String unwrap(String code) {
    String bare = code.strip();
    while (outermost(bare).matches("\\( *\\)")) {
      bare = bare.substring(1, bare.length() - 1).strip();
    }
    return bare;
  }

  /** The code with spaces for its literals, its comments and all that is inside brackets. */
  private static String outermost(String code) {
    StringBuilder outline = new StringBuilder();
    int depth = 0;
    for (int at = 0; at < code.length(); ) {
      int end = Reference.endOfToken(code, at);
      char first = code.charAt(at);
      depth -= ")]}".indexOf(first) >= 0 ? 1 : 0;
      boolean hidden = depth > 0 || (end > at + 1 && "\"'/".indexOf(first) >= 0);
      outline.append(hidden ? " ".repeat(end - at) : code.substring(at, end));
      depth += "([{".indexOf(first) >= 0 ? 1 : 0;
      at = end;
    }
    return outline.toString();
  }

  /** Replaces each {@code row.column} for which the function has something else. */
  public static String replace(String code, Function<Reference, @Nullable String> other) {
    StringBuilder replaced = new StringBuilder();
    int copied = 0;
    for (Reference reference : Reference.findAll(code)) {
      String text = other.apply(reference);
      if (text != null) {
        replaced.append(code, copied, reference.start()).append(text);
        copied = reference.end();
      }
    }
    return replaced.append(code, copied, code.length()).toString();
  }

  /** Replaces a name wherever it is no member, literal or comment. */
  static String replaceWord(String code, String word, String other) {
    StringBuilder replaced = new StringBuilder();
    for (int at = 0; at < code.length(); ) {
      int end = Reference.endOfToken(code, at);
      String token = code.substring(at, end);
      replaced.append(token.equals(word) && !code.startsWith(".", at - 1) ? other : token);
      at = end;
    }
    return replaced.toString();
  }

  /** The {@code variable.member} that is the whole expression, or null. */
  public static @Nullable Reference reference(String code) {
    List<Reference> found = Reference.findAll(code);
    return found.size() == 1 && found.get(0).start() == 0 && found.get(0).end() == code.length()
        ? found.get(0)
        : null;
  }

  public static String row(String column) {
    return Reference.spell("row", column);
  }
}
