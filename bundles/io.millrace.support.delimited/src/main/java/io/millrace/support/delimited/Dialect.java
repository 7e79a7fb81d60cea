package io.millrace.support.delimited;

/**
 * How fields and records are told apart.
 *
 * @param separator one or more characters between fields
 * @param quote one ASCII character, or empty where fields are never quoted
 * @param escape one ASCII character that makes the next special one plain, or empty
 * @param lineSeparator what ends a record; a reader takes any of the usual line ends for another
 * @param nullText what an unquoted null looks like
 */
public record Dialect(
    String separator, String quote, String escape, String lineSeparator, String nullText) {
  public static final Dialect CSV = new Dialect(",", "\"", "", "\n", "");

  /**
   * Checks that the parts can be told apart.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public Dialect {
    if (escape.equals(quote)) {
      // Doubling a quote always works.
      escape = "";
    }
    require(!separator.isEmpty(), "separator cannot be empty");
    require(!lineSeparator.isEmpty(), "lineSeparator cannot be empty");
    require(!hasLineBreak(separator), "separator cannot hold a line break");
    require(
        !separator.contains(lineSeparator) && !lineSeparator.contains(separator),
        "separator and lineSeparator cannot hold one another");
    requireCharacter("quote", quote, separator + lineSeparator);
    requireCharacter("escape", escape, separator + lineSeparator);
    require(
        !nullText.contains(separator)
            && !nullText.contains(lineSeparator)
            && !hasLineBreak(nullText)
            && (quote.isEmpty() || !nullText.contains(quote))
            && (escape.isEmpty() || !nullText.endsWith(escape)),
        "nullText cannot hold a separator, quote or line break, or end in the escape character");
  }

  /** Reads a separator as people type it: {@code \t}, {@code \n}, {@code \r}, or in octal. */
  public static String unescape(String typed) {
    if (typed.equalsIgnoreCase("tab")) {
      return "\t";
    }
    try {
      return typed.translateEscapes();
    } catch (IllegalArgumentException e) {
      // A backslash that starts no escape is meant as itself.
      return typed;
    }
  }

  public Dialect withSeparator(String newSeparator) {
    return new Dialect(newSeparator, quote, escape, lineSeparator, nullText);
  }

  /** Whether records end as lines do: in LF, CR LF or CR. */
  public boolean hasUsualLineEnds() {
    return lineSeparator.equals("\n") || lineSeparator.equals("\r\n") || lineSeparator.equals("\r");
  }

  private static boolean hasLineBreak(String text) {
    return text.indexOf('\n') >= 0 || text.indexOf('\r') >= 0;
  }

  private static void requireCharacter(String name, String value, String separators) {
    if (!value.isEmpty()) {
      require(
          value.length() == 1 && value.charAt(0) < 0x80 && !hasLineBreak(value),
          name + " must be one ASCII character, or empty for none");
      require(!separators.contains(value), name + " cannot be part of a separator");
    }
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new IllegalArgumentException(message);
    }
  }
}
