package io.millrace.support.document;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The spelling of a path of fields: names between dots, in backticks where they hold a dot. */
public final class ParentPath {
  /** The deepest that a path, or any document, may be nested. */
  public static final int MAX_DEPTH = 400;

  private ParentPath() {}

  /**
   * Returns the names, of which an empty text has none.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static List<String> parse(String path) {
    List<String> names = new ArrayList<>();
    if (path.isEmpty()) {
      return names;
    }
    int at = 0;
    while (at <= path.length()) {
      at = path.startsWith("`", at) ? readQuoted(path, at, names) : readBare(path, at, names);
      if (names.size() > MAX_DEPTH) {
        throw new IllegalArgumentException("a path may have " + MAX_DEPTH + " names at most");
      }
      at++;
    }
    return names;
  }

  private static int readBare(String path, int start, List<String> names) {
    int dot = path.indexOf('.', start);
    int end = dot < 0 ? path.length() : dot;
    String name = path.substring(start, end);
    if (name.isEmpty()) {
      throw new IllegalArgumentException(
          "the path '" + path + "' has a dot without a name beside it");
    }
    if (!isPlain(name)) {
      throw new IllegalArgumentException(
          "'"
              + name
              + "' is not a plain field name: a path cannot lead into an array; if the field really has this name, put it in backticks");
    }
    names.add(name);
    return end;
  }

  private static int readQuoted(String path, int start, List<String> names) {
    StringBuilder name = new StringBuilder();
    for (int at = start + 1; at < path.length(); at++) {
      if (path.charAt(at) != '`') {
        name.append(path.charAt(at));
      } else if (path.startsWith("``", at)) {
        name.append(path.charAt(at++));
      } else if (at + 1 == path.length() || path.charAt(at + 1) == '.') {
        names.add(name.toString());
        return at + 1;
      } else {
        break;
      }
    }
    throw new IllegalArgumentException(
        "in the path '" + path + "', backticks must enclose a whole name");
  }

  private static boolean isPlain(String name) {
    for (char special : ".[]`\"".toCharArray()) {
      if (name.indexOf(special) >= 0) {
        return false;
      }
    }
    return !name.isEmpty() && name.equals(name.strip()) && !name.equals(DocumentMapping.WHOLE);
  }

  /** Spells names so that {@link #parse} gives them back. */
  public static String format(List<String> names) {
    StringJoiner path = new StringJoiner(".");
    for (String name : names) {
      path.add(isPlain(name) ? name : "`" + name.replace("`", "``") + "`");
    }
    return path.toString();
  }
}
