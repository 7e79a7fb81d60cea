package io.millrace.model.edit;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Changes of plain data at a path of keys and list indexes. */
final class KeyPaths {
  private KeyPaths() {}

  static @Nullable Object get(@Nullable Object root, List<?> path) {
    Object data = root;
    for (Object step : path) {
      if (data instanceof Map<?, ?> map) {
        data = map.get(step);
      } else if (step instanceof Integer index && index >= 0) {
        List<@Nullable Object> items = Data.items(data);
        data = index < items.size() ? items.get(index) : null;
      } else {
        return null;
      }
    }
    return data;
  }

  static void set(Map<String, @Nullable Object> root, List<?> path, @Nullable Object value) {
    Object step = last(path);
    Object parent = container(root, parentOf(path), step);
    List<@Nullable Object> list = Data.asList(parent);
    if (list == null) {
      requireNonNull(Data.asMap(parent)).put(step.toString(), value);
    } else if (within((Integer) step, list.size(), path) == list.size()) {
      list.add(value);
    } else {
      list.set((Integer) step, value);
    }
  }

  static void insert(Map<String, @Nullable Object> root, List<?> path, @Nullable Object value) {
    if (!(last(path) instanceof Integer index)) {
      throw new IllegalArgumentException(spelt(path) + " is not a place in a list");
    }
    List<@Nullable Object> list =
        requireNonNull(Data.asList(container(root, parentOf(path), index)));
    list.add(within(index, list.size(), path), value);
  }

  static void remove(Map<String, @Nullable Object> root, List<?> path) {
    Object parent = get(root, parentOf(path));
    if (last(path) instanceof Integer index) {
      if (index >= 0 && index < Data.items(parent).size()) {
        requireNonNull(Data.asList(container(root, parentOf(path), index))).remove((int) index);
      }
    } else if (parent instanceof Map<?, ?> map) {
      map.remove(last(path));
    }
  }

  static void rename(Map<String, @Nullable Object> root, List<?> path, String newKey) {
    Map<String, @Nullable Object> map = owner(root, path);
    if (map.containsKey(newKey) && !newKey.equals(last(path))) {
      throw new IllegalArgumentException("there is a '" + newKey + "' already");
    }
    Data.rename(map, last(path).toString(), newKey);
  }

  static void move(Map<String, @Nullable Object> root, List<?> path, int newIndex) {
    List<@Nullable Object> list = Data.asList(get(root, parentOf(path)));
    if (list != null && last(path) instanceof Integer index) {
      within(newIndex, list.size() - 1, path);
      list.add(newIndex, list.remove(within(index, list.size() - 1, path)));
    } else {
      Map<String, @Nullable Object> map = owner(root, path);
      String key = last(path).toString();
      Data.insert(map, within(newIndex, map.size() - 1, path), key, map.get(key));
    }
  }

  /** The map that has the path's last key. */
  private static Map<String, @Nullable Object> owner(Object root, List<?> path) {
    Map<String, @Nullable Object> map = Data.asMap(get(root, parentOf(path)));
    if (map == null || !map.containsKey(last(path).toString())) {
      throw new IllegalArgumentException("there is no " + spelt(path));
    }
    return map;
  }

  /**
   * Returns the map or list at a path that takes the next step, made if need be. A lone value
   * becomes a list's first item, as job files read it, but it is never dropped for a map.
   */
  private static Object container(Map<String, @Nullable Object> root, List<?> path, Object next) {
    Object found = get(root, path);
    if (next instanceof Integer ? found instanceof List<?> : found instanceof Map<?, ?>) {
      return requireNonNull(found);
    }
    if (path.isEmpty() || (found != null && !(next instanceof Integer))) {
      throw new IllegalArgumentException(spelt(path) + " has no place for '" + next + "'");
    }
    Object made = next instanceof Integer ? Data.items(found) : new LinkedHashMap<String, Object>();
    set(root, path, made);
    return made;
  }

  private static int within(int index, int largest, List<?> path) {
    if (index < 0 || index > largest) {
      throw new IllegalArgumentException(spelt(parentOf(path)) + " has no place " + index);
    }
    return index;
  }

  private static Object last(List<?> path) {
    if (path.isEmpty()) {
      throw new IllegalArgumentException("the path is empty");
    }
    return requireNonNull(path.get(path.size() - 1));
  }

  private static List<?> parentOf(List<?> path) {
    return path.subList(0, Math.max(0, path.size() - 1));
  }

  private static String spelt(List<?> path) {
    return "'" + String.join(".", path.stream().map(String::valueOf).toList()) + "'";
  }
}
