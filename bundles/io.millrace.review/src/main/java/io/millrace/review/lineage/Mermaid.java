package io.millrace.review.lineage;

import io.millrace.api.lineage.Use;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Lineage as a Mermaid flowchart: a box for each dataset, with a node for each column. */
public final class Mermaid {
  private final Map<Dataset, Map<String, String>> nodes = new LinkedHashMap<>();
  private final Set<String> edges = new LinkedHashSet<>();
  private int count;

  private Mermaid() {}

  public static String of(Lineage lineage) {
    Mermaid chart = new Mermaid();
    lineage
        .outputs()
        .forEach(
            (output, traced) -> {
              traced.columns().forEach((name, trail) -> chart.connect(trail, output, name));
              if (!traced.rows().origins().isEmpty()) {
                chart.connect(traced.rows(), output, "(rows)");
              }
            });
    return chart.text();
  }

  private void connect(Trail trail, Dataset output, String column) {
    String target = node(output, column + (trail.doubts().isEmpty() ? "" : " (uncertain)"));
    for (Origin origin : trail.origins()) {
      String arrow = origin.use().isDirect() ? " -->" : " -.->";
      String label = origin.use() == Use.IDENTITY ? "" : "|" + origin.verb().split(" ", 2)[0] + "|";
      edges.add(node(origin.dataset(), origin.field()) + arrow + label + " " + target);
    }
  }

  private String node(Dataset dataset, String column) {
    return nodes
        .computeIfAbsent(dataset, key -> new LinkedHashMap<>())
        .computeIfAbsent(column, key -> "c" + count++);
  }

  private String text() {
    StringBuilder text = new StringBuilder("flowchart LR\n");
    nodes.forEach(
        (dataset, columns) -> {
          text.append("  subgraph d").append(count++).append(label(dataset.title()));
          columns.forEach((name, id) -> text.append("    ").append(id).append(label(name)));
          text.append("  end\n");
        });
    edges.forEach(edge -> text.append("  ").append(edge).append('\n'));
    return text.toString();
  }

  /** Mermaid reads HTML and Markdown in a label, but not in its entity codes. */
  private static String label(String text) {
    StringBuilder label = new StringBuilder("[\"");
    text.codePoints()
        .forEach(
            next ->
                label.append(
                    Character.isLetterOrDigit(next) || " ()./-_,".indexOf(next) >= 0
                        ? Character.toString(next)
                        : "#" + next + ";"));
    return label.append("\"]\n").toString();
  }
}
