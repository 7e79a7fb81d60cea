package io.millrace.components.formats.tree;

import io.millrace.components.formats.tree.Step.Axis;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads the part of XPath 1.0 that can be followed while a file streams by. */
final class XPathParser extends PathParser {
  private static final Pattern NAME =
      Pattern.compile("[\\p{L}_][\\p{L}\\p{N}\\p{M}_.\\-]*+(?!\\(|::)|\\*");
  private static final Pattern PLACE = Pattern.compile("[1-9][0-9]{0,8}(?= *])");
  private static final Map<String, TreePath.Result> FUNCTIONS =
      Map.of(
          "name(", TreePath.Result.NAME,
          "local-name(", TreePath.Result.NAME,
          "count(", TreePath.Result.COUNT,
          "string(", TreePath.Result.VALUE,
          "outer-xml(", TreePath.Result.MARKUP);

  private final Map<String, String> namespaces;

  XPathParser(String text, Map<String, String> namespaces) {
    super(text);
    this.namespaces = namespaces;
  }

  @Override
  boolean hasEscapes() {
    return false;
  }

  @Override
  TreePath path(boolean inCondition) {
    for (Map.Entry<String, TreePath.Result> function : FUNCTIONS.entrySet()) {
      if (take(function.getKey())) {
        TreePath inner = location();
        expect(")");
        return new TreePath(inner.ups(), inner.steps(), function.getValue());
      }
    }
    return location();
  }

  private TreePath location() {
    take("");
    boolean absolute = text.startsWith("/", at);
    int ups = absolute ? TreePath.TOP : ups();
    List<Step> steps = new ArrayList<>();
    if (text.equals("/")) {
      at++;
    } else if (at < text.length() && !text.startsWith(")", at) && !text.startsWith("/", at)) {
      step(steps);
    }
    while (take("/")) {
      if (take("/")) {
        steps.add(Step.DESCEND);
      }
      step(steps);
    }
    return new TreePath(ups, List.copyOf(steps), TreePath.Result.VALUE);
  }

  private void step(List<Step> steps) {
    if (text.startsWith("..", at)) {
      throw mistake("a step down ('..' may only start a path)");
    }
    if (take(".")) {
      return;
    }
    if (take("text()")) {
      steps.add(Step.of(Axis.TEXT, null));
      return;
    }
    Axis axis = take("@") ? Axis.ATTRIBUTE : Axis.CHILD;
    String name = name();
    String qualifier = null;
    if (take(":")) {
      qualifier = name.equals("*") ? null : namespaces.getOrDefault(name, name);
      name = name();
    }
    Step step = new Step(axis, name.equals("*") ? null : name, qualifier, List.of());
    while (take("[")) {
      String place = take(PLACE);
      if (place != null || take("last()")) {
        step = step.with(Step.Range.at(place == null ? -1 : Integer.parseInt(place) - 1));
      } else {
        step = step.with(new Step.Condition(condition()));
      }
      expect("]");
    }
    steps.add(step);
  }

  private String name() {
    String name = take(NAME);
    if (name == null) {
      throw mistake("a name (axes and other functions are not supported)");
    }
    return name;
  }
}
