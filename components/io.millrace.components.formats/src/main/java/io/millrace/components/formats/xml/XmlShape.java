package io.millrace.components.formats.xml;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Planner;
import io.millrace.api.data.Schema;
import io.millrace.components.formats.fields.Packing;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where each column stands in an XML document: in the row's element, or in one around it. */
final class XmlShape {
  static final String LOOP = "The path of the element that each row becomes.";
  static final String PATHS =
      "Where a column stands, from the row's element: a path such as address/city, @id, or . for its own text. One that starts with ../ stands in an element around the row, which is started anew whenever such a value changes. Unless set, an element of the column's name.";
  static final String NAMESPACES =
      "The namespace of each prefix in the paths; that of names without one has the key xmlns.";
  static final String NULL_AS_EMPTY =
      "Write an empty element or attribute for a null, instead of leaving it out.";
  static final String MARKUP =
      "Columns that hold an XML element, which is put in as markup where the column's element would stand.";

  private static final String PART = "[\\p{L}_][\\p{L}\\p{Nd}\\p{M}_.\\-]*";
  private static final Pattern NAME = Pattern.compile("(?:(" + PART + "):)?" + PART);

  private final Map<String, String> namespaces;
  private final List<Element> levels = new ArrayList<>();
  private final List<Problem> problems = new ArrayList<>();

  private record Problem(String message, Object[] path) {}

  /** An element, with the columns in it by their index. */
  static final class Element {
    final String name;
    final Map<String, Integer> attributes = new LinkedHashMap<>();
    final Map<String, Element> children = new LinkedHashMap<>();
    int text = -1;
    boolean markup;

    Element(String name) {
      this.name = name;
    }
  }

  XmlShape(
      Schema schema,
      String loop,
      Map<String, String> paths,
      Map<String, String> namespaces,
      List<String> markup) {
    this.namespaces = namespaces;
    try {
      for (String name : loop.replaceFirst("^/", "").split("/", -1)) {
        levels.add(new Element(checked(name)));
      }
    } catch (IllegalArgumentException e) {
      problems.add(new Problem(requireNonNull(e.getMessage()), new Object[] {"loop"}));
      return;
    }
    for (String prefix : namespaces.keySet()) {
      if (!prefix.matches(PART)) {
        problems.add(
            new Problem(
                "'" + prefix + "' cannot be a prefix", new Object[] {"namespaces", prefix}));
      }
    }
    for (int index = 0; index < schema.size(); index++) {
      String name = schema.column(index).name();
      try {
        place(
            index, paths.getOrDefault(name, name), paths.containsKey(name), markup.contains(name));
      } catch (IllegalArgumentException e) {
        problems.add(
            new Problem("column " + name + ": " + e.getMessage(), new Object[] {"paths", name}));
      }
    }
  }

  /** The elements from the root down to the row's. */
  List<Element> levels() {
    return levels;
  }

  Map<String, String> namespaces() {
    return namespaces;
  }

  void report(Map<String, String> paths, List<String> markup, Planner planner) {
    paths.keySet().forEach(name -> planner.column(planner.input(), name, "paths", name));
    Packing.pick(markup, "markup", planner);
    if (!markup.isEmpty()) {
      planner.library("xml");
    }
    for (Problem problem : problems) {
      if (planner.isKnown("loop") && planner.isKnown(problem.path)) {
        planner.problem(problem.message, problem.path);
      }
    }
  }

  private void place(int column, String path, boolean given, boolean markup) {
    Deque<String> steps = new ArrayDeque<>(given ? List.of(path.split("/", -1)) : List.of(path));
    int level = levels.size() - 1;
    for (; "..".equals(steps.peek()); steps.remove()) {
      level--;
    }
    require(level >= 0 && !steps.isEmpty(), "'" + path + "' leads to no place within the root");
    Element element = levels.get(level);
    boolean around = level < levels.size() - 1;
    for (String step : steps) {
      require(
          element.text < 0 || step.startsWith("@"),
          "<" + element.name + "> has another column's text");
      if (step.startsWith("@")) {
        require(path.endsWith(step) && !markup, "an attribute can hold only text");
        require(
            element.attributes.putIfAbsent(checked(step.substring(1)), column) == null,
            "another column has the path " + path);
        return;
      }
      if (!step.equals(".")) {
        element = element.children.computeIfAbsent(checked(step), Element::new);
        around = false;
      }
    }
    require(
        !around && element.children.isEmpty(),
        "<" + element.name + "> holds elements, and so no text");
    require(!markup || !levels.contains(element), "markup cannot stand for the row's own element");
    element.text = column;
    element.markup = markup;
  }

  private String checked(String name) {
    Matcher matcher = NAME.matcher(name);
    require(
        matcher.matches() && !name.startsWith("xmlns"), "'" + name + "' cannot be a name in XML");
    String prefix = matcher.group(1);
    require(
        prefix == null || prefix.equals("xml") || namespaces.containsKey(prefix),
        "the prefix " + prefix + " is not in namespaces");
    return name;
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new IllegalArgumentException(message);
    }
  }
}
