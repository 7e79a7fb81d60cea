package io.millrace.components.formats.tree;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One step down an XPath or JSONPath.
 *
 * @param name null for any
 * @param qualifier a namespace, or a prefix that was given none; null for any
 * @param filters each narrows what the one before left of a parent's children
 */
record Step(Axis axis, @Nullable String name, @Nullable String qualifier, List<Filter> filters) {
  static final Step DESCEND = of(Axis.DESCEND, null);
  static final Step ITEMS = of(Axis.ITEMS, null);

  enum Axis {
    CHILD,
    ATTRIBUTE,
    /** A child or an attribute. */
    FIELD,
    /** An element's own text, without that of its children. */
    TEXT,
    /** The node and all below it. */
    DESCEND,
    /** An array's items; any other node stands for itself. */
    ITEMS
  }

  /** What stands in square brackets. */
  sealed interface Filter permits Range, Condition {}

  /** The nodes from one place up to another, from 0; a negative place counts from the end. */
  record Range(int from, int to) implements Filter {
    static Range at(int place) {
      return new Range(place, place == -1 ? Integer.MAX_VALUE : place + 1);
    }

    List<Node> of(List<Node> nodes) {
      int start = clamp(from, nodes.size());
      return nodes.subList(start, Math.max(start, clamp(to, nodes.size())));
    }

    private static int clamp(int place, int size) {
      return place < 0 ? Math.max(0, size + place) : Math.min(size, place);
    }
  }

  /** A test of a node by what is in it. */
  record Condition(Predicate<Node> test) implements Filter {}

  static Step of(Axis axis, @Nullable String name) {
    return new Step(axis, name, null, List.of());
  }

  Step with(Filter filter) {
    return new Step(
        axis, name, qualifier, Stream.concat(filters.stream(), Stream.of(filter)).toList());
  }

  /** Whether a child has this step's kind and name. */
  boolean names(Node child) {
    return (axis == Axis.FIELD || (axis == Axis.ATTRIBUTE) == (child.type == Node.Type.ATTRIBUTE))
        && (name == null || name.equals(child.name))
        && (qualifier == null
            || qualifier.equals(child.namespace)
            || qualifier.equals(child.prefix));
  }

  List<Node> filter(List<Node> nodes) {
    List<Node> left = nodes;
    for (Filter filter : filters) {
      left =
          filter instanceof Range range
              ? range.of(left)
              : left.stream().filter(((Condition) filter).test).toList();
    }
    return left;
  }

  /** Follows steps from some nodes. */
  static List<Node> select(List<Step> steps, List<Node> from) {
    List<Node> nodes = from;
    boolean nested = false;
    for (Step step : steps) {
      List<Node> found = new ArrayList<>();
      for (Node node : nodes) {
        step.select(node, found);
      }
      nested |= step.axis == Axis.DESCEND;
      nodes = nested ? inOrder(found) : found;
    }
    return nodes;
  }

  private void select(Node node, List<Node> found) {
    if (axis == Axis.TEXT) {
      Node text = new Node(Node.Type.STRING, "", null, node.line);
      text.text = node.appendText(new StringBuilder(), false).toString();
      text.open = node.open;
      found.addAll(text.text.isEmpty() ? List.of() : List.of(text));
    } else if (axis == Axis.DESCEND || (axis == Axis.ITEMS && node.type != Node.Type.ARRAY)) {
      found.add(node);
      for (Node child = node.first; axis == Axis.DESCEND && child != null; child = child.next) {
        select(child, found);
      }
    } else {
      List<Node> children = filters.isEmpty() ? found : new ArrayList<>();
      for (Node child = node.first; child != null; child = child.next) {
        if (names(child)) {
          children.add(child);
        }
      }
      found.addAll(filters.isEmpty() ? List.of() : filter(children));
    }
  }

  /** Each node once, as the document has them. */
  static List<Node> inOrder(List<Node> nodes) {
    return nodes.size() < 2 ? nodes : nodes.stream().distinct().sorted(Step::compare).toList();
  }

  @SuppressWarnings("ReferenceEquality") // Nodes have no other.
  private static int compare(Node first, Node second) {
    int deeper = depth(first) - depth(second);
    Node left = first;
    Node right = second;
    for (int level = deeper; level > 0; level--) {
      left = requireNonNull(left.parent);
    }
    for (int level = deeper; level < 0; level++) {
      right = requireNonNull(right.parent);
    }
    while (left.parent != right.parent) {
      left = requireNonNull(left.parent);
      right = requireNonNull(right.parent);
    }
    return left == right ? deeper : left.index - right.index;
  }

  private static int depth(Node node) {
    int depth = 0;
    for (Node above = node.parent; above != null; above = above.parent) {
      depth++;
    }
    return depth;
  }
}
