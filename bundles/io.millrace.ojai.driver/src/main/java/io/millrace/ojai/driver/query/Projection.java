package io.millrace.ojai.driver.query;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The selected parts of a document, as a tree of the paths that lead to them. */
final class Projection {
  private final Map<Object, Projection> children = new HashMap<>();
  private boolean whole;

  void add(Steps path) {
    Projection node = this;
    for (Object step : path.steps()) {
      node = node.children.computeIfAbsent(step, unused -> new Projection());
    }
    node.whole = true;
  }

  boolean keepsAll() {
    return children.isEmpty();
  }

  Map<String, @Nullable Object> of(Map<String, @Nullable Object> document) {
    return keepsAll() ? document : fields(document, List.of(this));
  }

  private static Map<String, @Nullable Object> fields(Map<?, ?> fields, List<Projection> nodes) {
    Map<String, @Nullable Object> kept = new LinkedHashMap<>();
    fields.forEach(
        (name, value) -> keep(value, below(nodes, name), part -> kept.put((String) name, part)));
    return kept;
  }

  /** Elements before a selected one become nulls, so that it keeps its index. */
  private static List<@Nullable Object> items(List<?> items, List<Projection> nodes) {
    List<@Nullable Object> kept = new ArrayList<>();
    for (int index = 0; index < items.size(); index++) {
      int gap = index - kept.size();
      List<Projection> selecting = below(nodes, index);
      selecting.addAll(below(nodes, Steps.ANY));
      keep(
          items.get(index),
          selecting,
          part -> {
            kept.addAll(Collections.nCopies(gap, null));
            kept.add(part);
          });
    }
    return kept;
  }

  private static void keep(
      @Nullable Object value, List<Projection> nodes, Consumer<@Nullable Object> into) {
    for (Projection node : nodes) {
      if (node.whole) {
        into.accept(value);
        return;
      }
    }
    if (nodes.isEmpty()) {
      return;
    }
    if (value instanceof Map<?, ?> fields) {
      Map<?, ?> part = fields(fields, nodes);
      if (!part.isEmpty()) {
        into.accept(part);
      }
    } else if (value instanceof List<?> items) {
      List<?> part = items(items, nodes);
      if (!part.isEmpty()) {
        into.accept(part);
      }
    }
  }

  private static List<Projection> below(List<Projection> nodes, Object step) {
    List<Projection> below = new ArrayList<>();
    for (Projection node : nodes) {
      Projection child = node.children.get(step);
      if (child != null) {
        below.add(child);
      }
    }
    return below;
  }
}
