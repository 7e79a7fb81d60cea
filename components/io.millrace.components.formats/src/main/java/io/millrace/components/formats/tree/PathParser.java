package io.millrace.components.formats.tree;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What XPath and JSONPath spell alike: going up, and conditions. */
abstract class PathParser {
  private static final int LONGEST = 1000;
  private static final int MOST_STEPS = 60;
  private static final Pattern NUMBER =
      Pattern.compile("-?[0-9]+(\\.[0-9]+)?([eE][-+]?[0-9]{1,4})?");
  private static final List<String> OPERATORS = List.of("==", "!=", "<=", ">=", "=", "<", ">");

  final String text;
  int at;

  PathParser(String text) {
    this.text = text.strip();
  }

  /** Reads a path up to whatever cannot belong to it. */
  abstract TreePath path(boolean inCondition);

  /**
   * Reads the whole text.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  final TreePath parse() {
    if (text.isEmpty() || text.length() > LONGEST) {
      throw new IllegalArgumentException("a path has 1 to " + LONGEST + " characters");
    }
    TreePath path = path(false);
    if (at < text.length()) {
      throw mistake("the path's end");
    }
    if (path.steps().size() > MOST_STEPS) {
      throw new IllegalArgumentException("a path has at most " + MOST_STEPS + " steps");
    }
    return path;
  }

  final IllegalArgumentException mistake(String expected) {
    return new IllegalArgumentException(
        String.format(
            "in the path '%s', %s is expected %s",
            text, expected, at < text.length() ? "at '" + text.substring(at) + "'" : "at the end"));
  }

  /** Passes over spaces, and over a token if that comes next. */
  final boolean take(String token) {
    int start = at;
    while (text.startsWith(" ", start)) {
      start++;
    }
    boolean found = text.startsWith(token, start);
    at = found ? start + token.length() : at;
    return found;
  }

  final void expect(String token) {
    if (!take(token)) {
      throw mistake("'" + token + "'");
    }
  }

  /** Takes what matches next, if anything does. */
  final @Nullable String take(Pattern pattern) {
    take("");
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher.group();
  }

  final @Nullable String quoted() {
    String quote = take("'") ? "'" : take("\"") ? "\"" : null;
    if (quote == null) {
      return null;
    }
    StringBuilder value = new StringBuilder();
    for (; !text.startsWith(quote, at); at++) {
      at += hasEscapes() && text.startsWith("\\", at) ? 1 : 0;
      if (at >= text.length()) {
        throw mistake("a closing quote");
      }
      value.append(text.charAt(at));
    }
    at++;
    return value.toString();
  }

  abstract boolean hasEscapes();

  final int ups() {
    int ups = 0;
    while (text.startsWith("../", at) || text.substring(at).matches("\\.\\.\\)?")) {
      at += text.startsWith("../", at) && !text.startsWith("..//", at) ? 3 : 2;
      ups++;
    }
    return ups;
  }

  final Predicate<Node> condition() {
    Predicate<Node> test = conjunction();
    while (take("||") || take("or ")) {
      test = test.or(conjunction());
    }
    return test;
  }

  private Predicate<Node> conjunction() {
    Predicate<Node> test = comparison();
    while (take("&&") || take("and ")) {
      test = test.and(comparison());
    }
    return test;
  }

  private Predicate<Node> comparison() {
    if (take("!")) {
      return comparison().negate();
    }
    boolean negated = take("not(");
    if (negated || take("(")) {
      Predicate<Node> inner = condition();
      expect(")");
      return negated ? inner.negate() : inner;
    }
    int start = at;
    TreePath path = path(true);
    if (path.ups() > 0 || path.result() != TreePath.Result.VALUE) {
      at = start;
      throw mistake("a path that leads down from the node");
    }
    for (String operator : OPERATORS) {
      if (take(operator)) {
        Predicate<Node> matches = against(operator);
        return node -> path.select(node).stream().anyMatch(matches);
      }
    }
    return node -> !path.select(node).isEmpty();
  }

  private Predicate<Node> against(String operator) {
    String number = take(NUMBER);
    String word = number == null ? take(Pattern.compile("true|false|null")) : null;
    String wanted = number == null && word == null ? quoted() : word;
    if (number == null && wanted == null) {
      throw mistake("a number or a text in quotes");
    }
    BigDecimal limit = number == null ? null : new BigDecimal(number);
    return node -> {
      String value = word != null && node.type == Node.Type.NULL ? "null" : node.value();
      if (value == null || (limit != null && !NUMBER.matcher(value.strip()).matches())) {
        return operator.equals("!=");
      }
      int order =
          limit == null
              ? value.compareTo(requireNonNull(wanted))
              : new BigDecimal(value.strip()).compareTo(limit);
      return switch (operator) {
        case "!=" -> order != 0;
        case "<" -> order < 0;
        case "<=" -> order <= 0;
        case ">" -> order > 0;
        case ">=" -> order >= 0;
        default -> order == 0;
      };
    };
  }
}
