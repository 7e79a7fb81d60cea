package io.millrace.model.edit;

import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Secret;
import io.millrace.model.job.Job;
import io.millrace.model.yaml.Mapping;
import io.millrace.model.yaml.Node;
import io.millrace.model.yaml.Pair;
import io.millrace.model.yaml.Sequence;
import io.millrace.support.text.Names;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The plain form of YAML content: ordered maps, lists, strings and nulls, all mutable. */
final class Data {
  private Data() {}

  /** Copies a value into the plain form. See {@link YamlWriter} for what it may be. */
  static @Nullable Object of(@Nullable Object value) {
    if (value == null || value instanceof String) {
      return value;
    }
    if (value instanceof Map<?, ?> map) {
      Map<String, @Nullable Object> data = new LinkedHashMap<>();
      map.forEach((key, entry) -> data.put(String.valueOf(key), of(entry)));
      return data;
    }
    if (value instanceof Collection<?> items) {
      List<@Nullable Object> data = new ArrayList<>();
      items.forEach(item -> data.add(of(item)));
      return data;
    }
    if (value instanceof Schema schema) {
      Map<String, @Nullable Object> columns = new LinkedHashMap<>();
      schema.columns().forEach(column -> columns.put(column.name(), of(column)));
      return columns;
    }
    if (value instanceof Column column) {
      return declaration(column);
    }
    if (value instanceof Job.Point point) {
      return of(List.of(point.x(), point.y()));
    }
    return value instanceof Node node ? node.toData() : text(value);
  }

  private static String text(Object value) {
    if (value instanceof Secret) {
      throw new IllegalArgumentException("a secret is never written to a file; use ${env:NAME}");
    }
    if (value instanceof Enum<?> constant) {
      return Names.of(constant);
    }
    return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
  }

  private static Object declaration(Column column) {
    if (column.pattern() == null && column.source() == null) {
      return column.declaration();
    }
    Map<String, @Nullable Object> details = new LinkedHashMap<>();
    details.put("type", column.declaration());
    details.put("pattern", column.pattern());
    details.put("source", column.source());
    details.values().removeIf(Objects::isNull);
    return details;
  }

  @SuppressWarnings("unchecked") // The plain form has no other maps.
  static @Nullable Map<String, @Nullable Object> asMap(@Nullable Object data) {
    return data instanceof Map<?, ?> ? (Map<String, @Nullable Object>) data : null;
  }

  @SuppressWarnings("unchecked") // The plain form has no other lists.
  static @Nullable List<@Nullable Object> asList(@Nullable Object data) {
    return data instanceof List<?> ? (List<@Nullable Object>) data : null;
  }

  /** The map at a key; an empty one that belongs to nothing if there is none. */
  static Map<String, @Nullable Object> mapAt(Map<String, @Nullable Object> parent, String key) {
    Map<String, @Nullable Object> map = asMap(parent.get(key));
    return map == null ? new LinkedHashMap<>() : map;
  }

  /** A list's items, or any other value as a list of one; always a copy. */
  static List<@Nullable Object> items(@Nullable Object data) {
    List<@Nullable Object> items = new ArrayList<>();
    if (data instanceof List<?> list) {
      items.addAll(list);
    } else if (data != null) {
      items.add(data);
    }
    return items;
  }

  /** Puts a key at an index among the others, in place of any that has its name. */
  static void insert(
      Map<String, @Nullable Object> map, int index, String key, @Nullable Object value) {
    map.remove(key);
    List<String> keys = new ArrayList<>(map.keySet());
    map.put(key, value);
    for (String later : keys.subList(Math.min(index, keys.size()), keys.size())) {
      map.put(later, map.remove(later));
    }
  }

  /** Gives a key another name in its place, if the map has it. */
  static void rename(Map<String, @Nullable Object> map, String key, String newKey) {
    if (map.containsKey(key) && !key.equals(newKey)) {
      int index = new ArrayList<>(map.keySet()).indexOf(key);
      insert(map, index, newKey, map.remove(key));
    }
  }

  /** Whether a node holds exactly this content, the order of keys included. */
  static boolean matches(Node node, @Nullable Object data, Predicate<Node> keepable) {
    if (!keepable.test(node)) {
      return false;
    }
    if (node instanceof Mapping mapping) {
      if (!(data instanceof Map<?, ?> map) || map.size() != mapping.pairs().size()) {
        return false;
      }
      Iterator<Pair> pairs = mapping.pairs().iterator();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        Pair pair = pairs.next();
        if (!pair.name().equals(entry.getKey())
            || !matches(pair.value(), entry.getValue(), keepable)) {
          return false;
        }
      }
      return true;
    }
    if (node instanceof Sequence sequence) {
      List<Node> items = sequence.items();
      return data instanceof List<?> list
          && list.size() == items.size()
          && IntStream.range(0, items.size())
              .allMatch(index -> matches(items.get(index), list.get(index), keepable));
    }
    return Objects.equals(node.toData(), data);
  }
}
