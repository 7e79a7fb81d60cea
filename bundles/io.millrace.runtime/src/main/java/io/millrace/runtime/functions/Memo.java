package io.millrace.runtime.functions;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps what was made of the patterns that functions are called with, row after row. */
final class Memo<T> {
  private static final int MOST_KEPT = 1000;

  private final Map<String, T> made = new ConcurrentHashMap<>();
  private final java.util.function.Function<String, T> maker;

  Memo(java.util.function.Function<String, T> maker) {
    this.maker = maker;
  }

  T get(String pattern) {
    T known = made.get(pattern);
    if (known == null) {
      known = maker.apply(pattern);
      if (made.size() >= MOST_KEPT) {
        made.clear();
      }
      made.put(pattern, known);
    }
    return known;
  }
}
