package io.millrace.model.yaml;

import static java.util.Objects.requireNonNullElse;

import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;

/**
 * A syntax error in words that say what to do. It quotes nothing of the file but punctuation,
 * because the line may hold a password.
 */
record SyntaxAdvice(int offset, String message) {
  static String quoteBecauseOf(char first) {
    return "a value that starts with '" + first + "' must be put in single quotes";
  }

  /**
   * Explains the parser's error.
   *
   * @param at where the parser gave up
   * @param from where the part that it was reading starts
   */
  static SyntaxAdvice of(SourceText source, MarkedYamlEngineException error, int at, int from) {
    String text = source.text();
    String context = requireNonNullElse(error.getContext(), "");
    String problem = requireNonNullElse(error.getProblem(), "");
    String line = text.substring(Math.min(at, source.lineStart(at)), at);
    if (text.startsWith("<<<<<<<", source.lineStart(at))
        || (text.contains("\n<<<<<<< ") && text.contains("\n>>>>>>> "))) {
      return new SyntaxAdvice(text.indexOf("<<<<<<<"), "a merge conflict is not resolved");
    }
    if (text.startsWith("\t", at) && line.isBlank()) {
      return new SyntaxAdvice(at, "a tab cannot indent YAML; use spaces");
    }
    if (text.startsWith("${", at - 1) || text.startsWith("@{", at - 1)) {
      return new SyntaxAdvice(
          at - 1, "inside {...} or [...], a value with a macro must be put in quotes");
    }
    if (problem.contains("escape")) {
      return new SyntaxAdvice(
          at, "in double quotes a backslash starts an escape; use single quotes, or write \\\\");
    }
    if (context.contains("quoted scalar")) {
      return new SyntaxAdvice(from, "this quote is never closed");
    }
    if (context.contains("simple key")) {
      return new SyntaxAdvice(from, "this line needs a key, followed by a colon and a space");
    }
    if (context.contains("flow mapping") || context.contains("flow sequence")) {
      return new SyntaxAdvice(
          at,
          "expected ',' or the '"
              + (context.contains("mapping") ? '}' : ']')
              + "' that closes the bracket on line "
              + source.positionOf(from).line()
              + "; put a value that holds brackets, quotes or colons in single quotes");
    }
    if (context.contains("block scalar") || context.contains("a tag") || context.contains("an a")) {
      return new SyntaxAdvice(from, quoteBecauseOf(text.charAt(from)));
    }
    return new SyntaxAdvice(at, inBlock(text, at, line, problem));
  }

  private static String inBlock(String text, int at, String line, String problem) {
    boolean startsValue = line.stripTrailing().endsWith(":") || line.strip().equals("-");
    if (startsValue && at < text.length() && !Character.isLetterOrDigit(text.charAt(at))) {
      return quoteBecauseOf(text.charAt(at));
    }
    if (problem.contains("mapping values")) {
      return line.contains(": ")
          ? "a value that holds ': ' must be put in single quotes"
          : "this key is indented further than the one above, or the line above lacks its colon";
    }
    if (at == text.length()) {
      return "the file ends in the middle of a value";
    }
    if (line.isBlank()) {
      return "this line's indentation matches no key or list item above it";
    }
    if (line.contains("\"") || line.contains("'")) {
      return "more follows the closing quote; put the whole value in single quotes";
    }
    return "this is not valid YAML; if it is part of a value, put the whole value in single quotes";
  }
}
