package io.millrace.model.edit;

import static java.util.Objects.requireNonNull;

import io.millrace.model.yaml.Expect;
import io.millrace.model.yaml.Mapping;
import io.millrace.model.yaml.Node;
import io.millrace.model.yaml.Pair;
import io.millrace.model.yaml.Scalar;
import io.millrace.model.yaml.Sequence;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells which entries of a map or list in the file become which of the wanted ones. */
final class Matching {
  static final int NEW = -1;

  /**
   * One wanted entry.
   *
   * @param step its key, or its index
   * @param old the index of the entry in the file that becomes it, or {@link #NEW}
   */
  record Wanted(Object step, @Nullable Object data, int old) {}

  private Matching() {}

  /** Whether the node is a map or list written out, and the data is of the same kind. */
  static boolean isAlike(Node node, @Nullable Object data) {
    return !node.span().alias()
        && (node instanceof Mapping
            ? data instanceof Map<?, ?>
            : node instanceof Sequence && data instanceof List<?>);
  }

  /** A map's values or a list's items. */
  static List<Node> values(Node collection) {
    return collection instanceof Mapping mapping
        ? mapping.pairs().stream().map(Pair::value).toList()
        : Expect.items(collection);
  }

  /** A map's keys; none for a list. */
  static List<Scalar> keys(Node collection) {
    return collection instanceof Mapping mapping
        ? mapping.pairs().stream().map(Pair::key).toList()
        : List.of();
  }

  /** Matches entries by key, or items by content; what is left over is matched by its place. */
  static List<Wanted> of(Node collection, @Nullable Object data) {
    Map<String, @Nullable Object> map = Data.asMap(data);
    List<@Nullable Object> values = map == null ? Data.items(data) : new ArrayList<>(map.values());
    List<@Nullable Object> after = map == null ? values : new ArrayList<>(map.keySet());
    List<@Nullable Object> before = new ArrayList<>();
    for (Node old : map == null ? values(collection) : keys(collection)) {
      before.add(map == null ? old.toData() : ((Scalar) old).text());
    }
    int[] olds = match(before, after);
    List<Wanted> wanted = new ArrayList<>();
    for (int index = 0; index < olds.length; index++) {
      Object step = map == null ? index : requireNonNull(after.get(index));
      wanted.add(new Wanted(step, values.get(index), olds[index]));
    }
    return wanted;
  }

  private static int[] match(List<@Nullable Object> before, List<@Nullable Object> after) {
    int[] olds = new int[after.size()];
    Arrays.fill(olds, NEW);
    boolean[] taken = new boolean[before.size()];
    // Among equal items, those at the two ends stay where they are.
    int shorter = Math.min(before.size(), after.size());
    int front = 0;
    while (front < shorter && Objects.equals(before.get(front), after.get(front))) {
      olds[front] = front;
      taken[front++] = true;
    }
    for (int back = 1; back <= shorter - front; back++) {
      if (!Objects.equals(before.get(before.size() - back), after.get(after.size() - back))) {
        break;
      }
      olds[after.size() - back] = before.size() - back;
      taken[before.size() - back] = true;
    }
    Map<@Nullable Object, Deque<Integer>> free = new HashMap<>();
    for (int old = 0; old < taken.length; old++) {
      if (!taken[old]) {
        free.computeIfAbsent(before.get(old), content -> new ArrayDeque<>()).add(old);
      }
    }
    for (int index = 0; index < olds.length; index++) {
      Deque<Integer> equal = olds[index] == NEW ? free.get(after.get(index)) : null;
      if (equal != null && !equal.isEmpty()) {
        olds[index] = equal.remove();
        taken[olds[index]] = true;
      }
    }
    int following = 0;
    for (int index = 0; index < olds.length; index++) {
      if (olds[index] == NEW && following < taken.length && !taken[following]) {
        olds[index] = following;
        taken[following] = true;
      }
      following = olds[index] == NEW ? following : olds[index] + 1;
    }
    return olds;
  }
}
