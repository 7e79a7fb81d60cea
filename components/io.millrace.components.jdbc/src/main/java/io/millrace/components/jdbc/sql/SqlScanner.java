package io.millrace.components.jdbc.sql;

import io.millrace.api.JobException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the parameters and statement ends in a user's SQL, passing over strings and comments. */
public final class SqlScanner {
  /** What a database's SQL has beyond the standard's strings, quoted names and comments. */
  public enum Syntax {
    BACKSLASH_ESCAPES,
    /**
     * {@code #} starts a comment, {@code --} only before a space, and one that starts with ! runs.
     */
    MYSQL_COMMENTS,
    /** Oracle's {@code q'[it's]'}. */
    Q_QUOTES,
    /** Only a trigger has a body, and that ends at the first {@code ; END}. */
    FLAT_TRIGGERS,
    BRACKETED_NAMES,
    DOLLAR_QUOTES,
    NESTED_COMMENTS,
    /** Two slashes start a comment. */
    SLASH_COMMENTS,
    /** The server takes several statements as one, and they share their variables. */
    BATCHES
  }

  private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$(?:[\\p{L}_][\\p{L}\\d_]*)?\\$");
  private static final Pattern Q_QUOTE = Pattern.compile("(?i)n?q'(\\S)");
  private static final Set<String> ROUTINES =
      Set.of("PROCEDURE", "PROC", "FUNCTION", "TRIGGER", "PACKAGE", "BODY", "EVENT");
  private static final Set<String> NOT_ROUTINES = Set.of("TABLE", "VIEW", "INDEX");

  private final String sql;
  private final Set<Syntax> syntax;
  private final List<Sql> statements = new ArrayList<>();
  private final List<Sql.Part> parts = new ArrayList<>();
  private final List<String> words = new ArrayList<>();
  private int textStart;

  private SqlScanner(String sql, Set<Syntax> syntax) {
    this.sql = sql;
    this.syntax = syntax;
  }

  /**
   * Splits a script at its semicolons. A block or routine, whose body has semicolons of its own,
   * runs to the end of the text.
   *
   * @throws JobException if a string, name or comment is never closed
   */
  public static List<Sql> statements(String sql, Set<Syntax> syntax) {
    return new SqlScanner(sql, syntax).scan();
  }

  /** Reads one query or condition, which may end in a semicolon. */
  public static Sql one(String sql, Set<Syntax> syntax) {
    List<Sql> statements = statements(sql, syntax);
    if (statements.size() != 1) {
      throw new JobException(
          statements.isEmpty()
              ? "the SQL is empty"
              : "the SQL holds " + statements.size() + " statements, and only one fits here");
    }
    return statements.get(0);
  }

  private List<Sql> scan() {
    int at = 0;
    while (at < sql.length()) {
      int afterComment = afterComment(at);
      if (syntax.contains(Syntax.MYSQL_COMMENTS)
          && (sql.startsWith("/*!", at) || sql.startsWith("/*M!", at))) {
        words.add("");
      }
      at = afterComment > at ? afterComment : afterToken(at);
    }
    endStatement(at);
    return statements;
  }

  private int afterToken(int at) {
    char first = sql.charAt(at);
    if (Character.isWhitespace(first)) {
      return at + 1;
    }
    if (first == ';' && !inBlock()) {
      endStatement(at);
      return at + 1;
    }
    // Oracle's triggers have a :new and an :old of their own.
    if (first == ':' && startsParameter(at) && !definesRoutine()) {
      int end = afterWord(at + 1);
      return replace(at, end, new Sql.Named(sql.substring(at + 1, end)));
    }
    if (first == '?') {
      return replace(at, at + 1, new Sql.QuestionMark());
    }
    int afterQuoted = afterQuoted(at);
    int end = afterQuoted > at ? afterQuoted : Math.max(at + 1, afterWord(at));
    words.add(afterQuoted > at ? "" : sql.substring(at, end).toUpperCase(Locale.ROOT));
    return end;
  }

  private int replace(int start, int end, Sql.Part part) {
    parts.add(new Sql.Text(sql.substring(textStart, start)));
    parts.add(part);
    words.add("");
    textStart = end;
    return end;
  }

  private void endStatement(int end) {
    if (!words.isEmpty()) {
      parts.add(new Sql.Text(sql.substring(textStart, end)));
      statements.add(new Sql(List.copyOf(parts)));
    }
    parts.clear();
    words.clear();
    textStart = end + 1;
  }

  private boolean inBlock() {
    if (words.isEmpty()) {
      return false;
    }
    if (syntax.contains(Syntax.BATCHES)) {
      return words.contains("DECLARE") || words.contains("BEGIN") || definesRoutine();
    }
    if (syntax.contains(Syntax.FLAT_TRIGGERS)) {
      return definesRoutine()
          && !words.subList(words.size() - 2, words.size()).equals(List.of(";", "END"));
    }
    if (syntax.contains(Syntax.DOLLAR_QUOTES)) {
      return Collections.indexOfSubList(words, List.of("BEGIN", "ATOMIC")) >= 0;
    }
    String first = words.get(0);
    return first.equals("DECLARE")
        || (first.equals("BEGIN") && words.size() > 1)
        || definesRoutine();
  }

  private boolean definesRoutine() {
    boolean alters = syntax.contains(Syntax.BATCHES) && words.indexOf("ALTER") == 0;
    if (words.isEmpty() || !(words.get(0).equals("CREATE") || alters)) {
      return false;
    }
    for (String word : words) {
      if (ROUTINES.contains(word) || NOT_ROUTINES.contains(word)) {
        return ROUTINES.contains(word);
      }
    }
    return false;
  }

  /** Neither a cast ({@code a::int}), a slice ({@code a[1:n]}) nor a label is a parameter. */
  private boolean startsParameter(int at) {
    char before = at == 0 ? ' ' : sql.charAt(at - 1);
    return at + 1 < sql.length()
        && (Character.isLetter(sql.charAt(at + 1)) || sql.charAt(at + 1) == '_')
        && before != ':'
        && !isInWord(before);
  }

  private static boolean isInWord(char letter) {
    return Character.isLetterOrDigit(letter) || letter == '_' || letter == '$';
  }

  private int afterWord(int start) {
    int end = start;
    while (end < sql.length() && isInWord(sql.charAt(end))) {
      end++;
    }
    return end;
  }

  private int afterComment(int at) {
    if (startsLineComment(at)) {
      int lineEnd = sql.indexOf('\n', at);
      return lineEnd < 0 ? sql.length() : lineEnd;
    }
    if (!sql.startsWith("/*", at)) {
      return at;
    }
    int depth = 1;
    for (int end = at + 2; end < sql.length(); end++) {
      if (sql.startsWith("*/", end)) {
        end++;
        if (--depth == 0) {
          return end + 1;
        }
      } else if (sql.startsWith("/*", end) && syntax.contains(Syntax.NESTED_COMMENTS)) {
        end++;
        depth++;
      }
    }
    throw unclosed(at);
  }

  private boolean startsLineComment(int at) {
    boolean dashes = sql.startsWith("--", at);
    return syntax.contains(Syntax.MYSQL_COMMENTS)
        ? sql.charAt(at) == '#' || (dashes && (at + 2 == sql.length() || sql.charAt(at + 2) <= ' '))
        : dashes || (syntax.contains(Syntax.SLASH_COMMENTS) && sql.startsWith("//", at));
  }

  private int afterQuoted(int at) {
    char first = sql.charAt(at);
    if (first == '\'' || first == '"' || first == '`') {
      return afterClosing(at, first, first != '`' && syntax.contains(Syntax.BACKSLASH_ESCAPES));
    }
    if (first == '[' && syntax.contains(Syntax.BRACKETED_NAMES)) {
      return afterClosing(at, ']', false);
    }
    Matcher opening = Q_QUOTE.matcher(sql).region(at, sql.length());
    if (syntax.contains(Syntax.Q_QUOTES) && opening.lookingAt()) {
      int bracket = "([{<".indexOf(opening.group(1));
      return after(
          at,
          opening.end(),
          (bracket < 0 ? opening.group(1) : ")]}>".substring(bracket, bracket + 1)) + "'");
    }
    if (!syntax.contains(Syntax.DOLLAR_QUOTES)) {
      return at;
    }
    if (sql.regionMatches(true, at, "E'", 0, 2)) {
      return afterClosing(at + 1, '\'', true);
    }
    Matcher tag = DOLLAR_QUOTE.matcher(sql).region(at, sql.length());
    return tag.lookingAt() ? after(at, tag.end(), tag.group()) : at;
  }

  private int after(int open, int content, String closing) {
    int close = sql.indexOf(closing, content);
    if (close < 0) {
      throw unclosed(open);
    }
    return close + closing.length();
  }

  private int afterClosing(int open, char close, boolean backslashes) {
    for (int at = open + 1; at < sql.length(); at++) {
      if (backslashes && sql.charAt(at) == '\\') {
        at++;
      } else if (sql.charAt(at) == close) {
        if (at + 1 == sql.length() || sql.charAt(at + 1) != close) {
          return at + 1;
        }
        at++;
      }
    }
    throw unclosed(open);
  }

  private JobException unclosed(int at) {
    String rest = sql.substring(at, Math.min(sql.length(), at + 30)).strip();
    return new JobException("the SQL never closes what it opens at: " + rest);
  }
}
