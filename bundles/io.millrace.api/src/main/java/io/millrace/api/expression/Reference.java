package io.millrace.api.expression;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@code variable.member} or {@code variable["member"]} in an expression's text. Whether it is a
 * column depends on the variables in scope: {@code BigDecimal.ZERO} has the same form.
 *
 * @param start the offset of the variable
 * @param end the offset after the member
 */
public record Reference(String variable, String member, int start, int end) {

  /** Finds the references in Java source, passing over literals, comments and method calls. */
  public static List<Reference> findAll(String java) {
    List<Reference> found = new ArrayList<>();
    boolean afterDot = false;
    int at = 0;
    while (at < java.length()) {
      char next = java.charAt(at);
      int end = endOfToken(java, at);
      Reference reference =
          Character.isJavaIdentifierStart(next) && !afterDot
              ? memberAfter(java.substring(at, end), at, java, end)
              : null;
      if (reference != null) {
        found.add(reference);
        end = reference.end;
      }
      afterDot = next == '.' || (afterDot && Character.isWhitespace(next));
      at = end;
    }
    return found;
  }

  /** Reads the {@code .member} or {@code ["member"]} at an offset, or returns null. */
  public static @Nullable Reference memberAfter(
      String variable, int start, String java, int offset) {
    int mark = skipSpace(java, offset);
    int first = skipSpace(java, mark + 1);
    if (first >= java.length()) {
      return null;
    }
    int end = endOfToken(java, first);
    int following = skipSpace(java, end);
    if (java.charAt(mark) == '.'
        && Character.isJavaIdentifierStart(java.charAt(first))
        && !java.startsWith("(", following)) {
      return new Reference(variable, java.substring(first, end), start, end);
    }
    if (java.charAt(mark) == '[' && java.charAt(first) == '"' && java.startsWith("]", following)) {
      try {
        return new Reference(
            variable, java.substring(first + 1, end - 1).translateEscapes(), start, following + 1);
      } catch (IllegalArgumentException badEscape) {
        return null; // The Java compiler reports it.
      }
    }
    return null;
  }

  /** How an expression spells a member of a variable. */
  public static String spell(String variable, String member) {
    boolean plain =
        !member.isEmpty()
            && Character.isJavaIdentifierStart(member.charAt(0))
            && endOfToken(member, 0) == member.length();
    return plain
        ? variable + "." + member
        : variable
            + "[\""
            + member
                .replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("\n", "\\n")
                .replace("\r", "\\r")
            + "\"]";
  }

  /** Returns the offset after the word, literal, comment or single character at an offset. */
  public static int endOfToken(String java, int start) {
    char first = java.charAt(start);
    if (Character.isJavaIdentifierPart(first)) {
      int end = start + 1;
      while (end < java.length() && Character.isJavaIdentifierPart(java.charAt(end))) {
        end++;
      }
      return end;
    }
    if (java.startsWith("//", start)) {
      return endOf("\n", java, start + 2, false);
    }
    if (java.startsWith("/*", start)) {
      return endOf("*/", java, start + 2, false);
    }
    if (java.startsWith("\"\"\"", start)) {
      return endOf("\"\"\"", java, start + 3, true);
    }
    return first == '"' || first == '\''
        ? endOf(String.valueOf(first), java, start + 1, true)
        : start + 1;
  }

  private static int endOf(String closer, String java, int from, boolean escapes) {
    int at = from;
    while (at < java.length() && !java.startsWith(closer, at)) {
      at += escapes && java.charAt(at) == '\\' ? 2 : 1;
    }
    return Math.min(java.length(), at + closer.length());
  }

  private static int skipSpace(String java, int from) {
    int at = from;
    while (at < java.length() && Character.isWhitespace(java.charAt(at))) {
      at++;
    }
    return at;
  }
}
