package io.millrace.runtime.job;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The values that a job's Java shares. Any thread may use it, and a value may be null. */
public final class GlobalMap extends AbstractMap<String, @Nullable Object> {
  private enum Marker {
    NULL,
    REMOVED
  }

  private final Map<String, Object> own = new ConcurrentHashMap<>();
  private final @Nullable GlobalMap outer;

  /**
   * Makes a map.
   *
   * @param outer a map whose entries show through, and which this one never changes
   */
  public GlobalMap(@Nullable GlobalMap outer) {
    this.outer = outer;
  }

  private Object find(@Nullable Object key) {
    Object value = key == null ? null : own.get(key);
    return value != null ? value : outer == null ? Marker.REMOVED : outer.find(key);
  }

  @Override
  public @Nullable Object get(@Nullable Object key) {
    Object value = find(key);
    return value instanceof Marker ? null : value;
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return find(key) != Marker.REMOVED;
  }

  @Override
  public @Nullable Object put(String key, @Nullable Object value) {
    Object previous = get(key);
    own.put(key, value == null ? Marker.NULL : value);
    return previous;
  }

  @Override
  public @Nullable Object remove(@Nullable Object key) {
    Object previous = get(key);
    if (key instanceof String name && outer == null) {
      own.remove(name);
    } else if (key instanceof String name) {
      own.put(name, Marker.REMOVED);
    }
    return previous;
  }

  @Override
  public void clear() {
    for (String key : keySet()) {
      remove(key);
    }
  }

  /** A copy, in the order of the keys. */
  @Override
  public Set<Map.Entry<String, @Nullable Object>> entrySet() {
    Map<String, @Nullable Object> entries = new TreeMap<>();
    for (GlobalMap map = this; map != null; map = map.outer) {
      for (String key : map.own.keySet()) {
        if (containsKey(key)) {
          entries.put(key, get(key));
        }
      }
    }
    return Collections.unmodifiableSet(entries.entrySet());
  }
}
