package io.millrace.runtime.functions;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps what was made of the arguments that functions are called with, row after row. */
final class Memo<K, V> {
  private static final int MOST_PATTERNS = 1000;

  private final Map<K, V> made = new ConcurrentHashMap<>();
  private final int mostKept;
  private final java.util.function.Function<K, V> maker;

  Memo(int mostKept, java.util.function.Function<K, V> maker) {
    this.mostKept = mostKept;
    this.maker = maker;
  }

  static <V> Memo<String, V> ofPatterns(java.util.function.Function<String, V> compiler) {
    return new Memo<>(MOST_PATTERNS, compiler);
  }

  V get(K arguments) {
    V known = made.get(arguments);
    if (known == null) {
      known = maker.apply(arguments);
      if (made.size() >= mostKept) {
        made.clear();
      }
      made.put(arguments, known);
    }
    return known;
  }
}
