package io.millrace.components.jdbc.write;

import io.millrace.api.data.Batch;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Vector;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the rows of a batch that a set-based statement could not treat as if they came in turn. */
final class Keys {
  private Keys() {}

  /** The rows whose key a database may take for an earlier row's. It errs towards yes. */
  static BitSet repeats(Batch rows, int[] key) {
    BitSet repeats = new BitSet();
    if (rows.size() == 1 || (key.length == 1 && allDiffer(rows.column(key[0])))) {
      return repeats;
    }
    Set<List<@Nullable Object>> seen = new HashSet<>(2 * rows.size());
    for (int row = 0; row < rows.size(); row++) {
      @Nullable Object[] parts = new Object[key.length];
      for (int index = 0; index < key.length; index++) {
        parts[index] = blurred(rows.column(key[index]).get(row));
      }
      if (!seen.add(Arrays.asList(parts))) {
        repeats.set(row);
      }
    }
    return repeats;
  }

  /** Whether a key has letters that a collation may equate in ways that {@link #repeats} misses. */
  static boolean mayHideRepeats(Batch rows, int[] key) {
    for (int column : key) {
      for (int row = 0; rows.size() > 1 && row < rows.size(); row++) {
        if (rows.column(column).get(row) instanceof String text
            && text.chars().anyMatch(letter -> letter < ' ' || letter > '~')) {
          return true;
        }
      }
    }
    return false;
  }

  /** The usual case, a number that never repeats, needs no objects. */
  private static boolean allDiffer(Vector key) {
    if (!(key instanceof LongVector numbers)
        || key.nulls() != null
        || key.type().kind().isFloatingPoint()) {
      return false;
    }
    long[] sorted = Arrays.copyOf(numbers.values(), key.size());
    Arrays.sort(sorted);
    for (int index = 1; index < sorted.length; index++) {
      if (sorted[index] == sorted[index - 1]) {
        return false;
      }
    }
    return true;
  }

  /** Drops what some collation ignores: case, accents and trailing space. */
  private static @Nullable Object blurred(@Nullable Object value) {
    if (value instanceof String text) {
      String bare = text.stripTrailing();
      if (!bare.chars().allMatch(letter -> letter < 0x80)) {
        bare =
            Normalizer.normalize(bare, Normalizer.Form.NFKD)
                .replaceAll("[\\p{M}\\x{10000}-\\x{10FFFF}]", "");
      }
      return bare.toUpperCase(Locale.ROOT);
    }
    if (value instanceof BigDecimal number) {
      return number.stripTrailingZeros();
    }
    if (value instanceof Double || value instanceof Float) {
      return ((Number) value).doubleValue() + 0.0;
    }
    return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
  }

  /** The rows with a null in any of these columns. */
  static BitSet withNulls(Batch rows, int[] columns) {
    BitSet found = new BitSet();
    for (int column : columns) {
      boolean[] nulls = rows.column(column).nulls();
      for (int row = 0; nulls != null && row < rows.size(); row++) {
        if (nulls[row]) {
          found.set(row);
        }
      }
    }
    return found;
  }

  static Batch select(Batch rows, BitSet chosen) {
    int[] indexes = chosen.stream().toArray();
    return indexes.length == rows.size() ? rows : rows.select(indexes, indexes.length);
  }

  static BitSet others(BitSet chosen, int size) {
    BitSet others = new BitSet(size);
    others.set(0, size);
    others.andNot(chosen);
    return others;
  }
}
