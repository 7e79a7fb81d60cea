package io.millrace.migrate.talend.item;

import java.util.List;

/** Paths in a document. */
public final class XPaths {
  private XPaths() {}

  public static List<String> steps(String path) {
    return List.of(path.replaceFirst("^/", "").split("/", -1));
  }

  /** The way from one place to another, both of which start at the top. */
  public static String relative(String from, String to) {
    List<String> start = steps(from);
    List<String> end = steps(to);
    int common = 0;
    while (common < Math.min(start.size(), end.size())
        && start.get(common).equals(end.get(common))) {
      common++;
    }
    return "../".repeat(start.size() - common)
        + (common == end.size() ? "." : String.join("/", end.subList(common, end.size())));
  }
}
