package io.millrace.model.check;

import io.millrace.api.data.Schema;
import io.millrace.model.Position;
import io.millrace.model.plan.Value;
import io.millrace.model.yaml.Mapping;
import io.millrace.model.yaml.Node;
import io.millrace.model.yaml.Pair;
import io.millrace.model.yaml.Scalar;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A component's settings as read from the file, with what the later checks need to know of them.
 */
final class Settings {
  /**
   * Where a value was stated.
   *
   * @param key null for an item of a list
   */
  record Origin(@Nullable Scalar key, Node node) {}

  /**
   * A text that may spell out a secret.
   *
   * @param whole whether it is one, rather than a URL that may hold one
   */
  record Sensitive(Scalar node, String what, boolean whole) {}

  /** For a text with macros: its setting's key, and its value for as long as they are unknown. */
  record Pending(String key, Object standIn) {}

  final IdentityHashMap<Value, Origin> origins = new IdentityHashMap<>();
  final IdentityHashMap<Value, Pending> pending = new IdentityHashMap<>();

  /** Stand-ins for values that are missing or wrong. */
  final Set<Value> faulty = Collections.newSetFromMap(new IdentityHashMap<>());

  final List<Scalar> templates = new ArrayList<>();
  final List<Scalar> expressions = new ArrayList<>();
  final List<Scalar> imports = new ArrayList<>();
  final List<Scalar> jars = new ArrayList<>();
  final List<Schema> schemas = new ArrayList<>();
  final List<Sensitive> sensitive = new ArrayList<>();

  /** Templates in which what looks like a macro may be part of a password. */
  final Set<Scalar> unquotable = Collections.newSetFromMap(new IdentityHashMap<>());

  Value.Fields own = new Value.Fields(Record.class, Map.of());
  Value.@Nullable Fields errors;

  /** Whether more than a lone value is wrong, so that the component's own checks would mislead. */
  boolean broken;

  static Collection<Value> children(Value value) {
    if (value instanceof Value.Fields record) {
      return record.fields().values();
    }
    if (value instanceof Value.Entries map) {
      return map.entries().values();
    }
    return value instanceof Value.Items list ? list.items() : List.of();
  }

  /** Returns the values that a path leads through, as far as there are any. */
  List<Value> along(Object[] path) {
    List<Value> values = new ArrayList<>();
    Value value = own;
    for (Object step : path) {
      value = child(value, step);
      if (value == null) {
        break;
      }
      values.add(value);
    }
    return values;
  }

  /**
   * The place that a path leads to, as far as the file has it.
   *
   * @param atKey whether the mistake is the last key rather than its value
   */
  @Nullable Position positionOf(Object[] path, boolean atKey) {
    List<Value> values = along(path);
    for (int index = values.size() - 1; index >= 0; index--) {
      Origin origin = origins.get(values.get(index));
      if (origin == null) {
        continue;
      }
      Pair column =
          values.get(index) instanceof Value.Columns && index + 1 < path.length
              ? column(origin.node(), path[index + 1])
              : null;
      if (column != null) {
        return column.key().position();
      }
      Scalar key = origin.key();
      boolean lone = origin.node() instanceof Scalar && !origin.node().isNull();
      return key != null && (atKey || !lone) ? key.position() : origin.node().position();
    }
    return null;
  }

  private static @Nullable Pair column(Node schema, Object step) {
    if (!(schema instanceof Mapping columns)) {
      return null;
    }
    return step instanceof Integer index && index >= 0
        ? columns.pairs().stream().skip(index).findFirst().orElse(null)
        : columns.byKey().get(step.toString());
  }

  private static @Nullable Value child(Value value, Object step) {
    if (value instanceof Value.Fields record) {
      return record.fields().get(step.toString());
    }
    if (value instanceof Value.Entries map) {
      return map.entries().get(step.toString());
    }
    return value instanceof Value.Items list
            && step instanceof Integer index
            && index >= 0
            && index < list.items().size()
        ? list.items().get(index)
        : null;
  }
}
