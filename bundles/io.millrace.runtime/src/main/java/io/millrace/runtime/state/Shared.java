package io.millrace.runtime.state;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** What components share under a key, and what else is to be closed with it. */
public final class Shared {
  private final Map<Object, Object> values = new HashMap<>();
  private final Deque<AutoCloseable> open = new ArrayDeque<>();

  public synchronized <T> T get(Object key, Class<T> type, Callable<T> create) throws Exception {
    Object value = values.get(key);
    if (value == null) {
      value = create.call();
      values.put(key, value);
      if (value instanceof AutoCloseable resource) {
        open.push(resource);
      }
    }
    return type.cast(value);
  }

  public synchronized <T extends AutoCloseable> T own(T resource) {
    open.push(resource);
    return resource;
  }

  /** Closes everything, the newest first, and returns what went wrong. */
  public synchronized List<Exception> closeAll() {
    List<Exception> failures = new ArrayList<>();
    while (!open.isEmpty()) {
      try {
        open.pop().close();
      } catch (Exception e) {
        failures.add(e);
      }
    }
    values.clear();
    return failures;
  }
}
