package io.millrace.components.formats.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parsed XPath or JSONPath: up from a node, or to the document's top, and then down.
 *
 * @param ups how many elements or objects it goes up; {@link #TOP} for all
 */
record TreePath(int ups, List<Step> steps, Result result) {
  static final int TOP = Integer.MAX_VALUE;

  /** What is made of the nodes that are found. */
  enum Result {
    VALUE,
    NAME,
    COUNT,
    MARKUP
  }

  /** Where the steps start, or null if that is above the top. */
  @Nullable Node anchor(Node from) {
    if (ups == TOP) {
      return from.root();
    }
    Node node = from;
    for (int level = 0; level < ups && node != null; level++) {
      do {
        node = node.parent;
      } while (node != null && node.type == Node.Type.ARRAY);
    }
    return node;
  }

  List<Node> select(Node from) {
    Node anchor = anchor(from);
    return anchor == null ? List.of() : Step.select(steps, List.of(anchor));
  }

  /** Whether it leads to one child or attribute by name alone. */
  boolean isField() {
    return ups == 0 && result == Result.VALUE && steps.size() == 1 && plainNames() == 1;
  }

  /** How many of the first steps are just a name. */
  int plainNames() {
    int count = 0;
    while (count < steps.size()
        && steps.get(count).name() != null
        && steps.get(count).filters().isEmpty()) {
      count++;
    }
    return count;
  }
}
