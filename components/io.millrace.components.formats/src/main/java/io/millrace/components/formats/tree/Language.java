package io.millrace.components.formats.tree;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Planner;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How paths are spelt: XPath with its namespaces, or JSONPath if there are none. */
public record Language(@Nullable Map<String, String> namespaces) {
  public static final Language JSON = new Language(null);

  boolean isXml() {
    return namespaces != null;
  }

  TreePath parse(String path) {
    return (namespaces == null ? new JsonPathParser(path) : new XPathParser(path, namespaces))
        .parse();
  }

  TreePath pathOf(Column column) {
    return column.source() == null
        ? new TreePath(0, List.of(Step.of(Step.Axis.FIELD, column.name())), TreePath.Result.VALUE)
        : parse(column.source());
  }

  /**
   * The steps from the top to the records. In JSON, an array that is named stands for its items.
   */
  List<Step> loop(@Nullable String loop) {
    TreePath path = parse(loop != null ? loop : isXml() ? "/*/*" : "$");
    if ((path.ups() != 0 && path.ups() != TreePath.TOP) || path.result() != TreePath.Result.VALUE) {
      throw new IllegalArgumentException("a loop leads down from the top, and has no function");
    }
    List<Step> steps = new ArrayList<>(path.steps());
    if (!isXml() && (steps.isEmpty() || steps.get(steps.size() - 1).name() != null)) {
      steps.add(Step.ITEMS);
    }
    return List.copyOf(steps);
  }

  /** Reports the mistakes in a loop, and in the paths of the columns under a setting. */
  public void check(
      @Nullable String loop, @Nullable Schema schema, String setting, Planner planner) {
    try {
      if (planner.isKnown("loop")) {
        loop(loop);
      }
    } catch (IllegalArgumentException e) {
      planner.problem(requireNonNull(e.getMessage()), "loop");
    }
    for (Column column : schema == null ? List.<Column>of() : schema.columns()) {
      try {
        pathOf(column);
      } catch (IllegalArgumentException e) {
        planner.problem(requireNonNull(e.getMessage()), setting, column.name(), "source");
      }
    }
  }
}
