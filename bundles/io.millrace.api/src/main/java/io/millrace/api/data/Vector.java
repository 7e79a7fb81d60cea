package io.millrace.api.data;

import org.jspecify.annotations.Nullable;

/**
 * The values of one column in one batch. A vector never changes once it is made, so batches and
 * threads share it freely. Its arrays are exposed for speed: they may be longer than {@link
 * #size()}, must not be written, and hold anything at a null's index.
 */
public abstract sealed class Vector permits LongVector, PairVector, BytesVector, ObjectVector {
  private final DataType type;
  private final int size;
  private final boolean @Nullable [] nulls;

  Vector(DataType type, int size, boolean @Nullable [] nulls) {
    this.type = type;
    this.size = size;
    this.nulls = nulls;
  }

  public final DataType type() {
    return type;
  }

  public final int size() {
    return size;
  }

  /** Returns the null flags, or null if no value is null. */
  public final boolean @Nullable [] nulls() {
    return nulls;
  }

  public final boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  /** Returns the value as an instance of its kind's Java class. */
  public final @Nullable Object get(int row) {
    return isNull(row) ? null : value(row);
  }

  abstract Object value(int row);

  /** Returns the first {@code count} of the given rows, in that order. A row of -1 gives null. */
  public abstract Vector select(int[] rows, int count);

  /** Roughly the heap that these values take, apart from other text that shares their array. */
  public abstract long bytes();

  final boolean @Nullable [] selectNulls(int[] rows, int count) {
    boolean[] selected = null;
    for (int i = 0; i < count; i++) {
      if (rows[i] < 0 || isNull(rows[i])) {
        if (selected == null) {
          selected = new boolean[count];
        }
        selected[i] = true;
      }
    }
    return selected;
  }

  static long[] gather(long[] values, int[] rows, int count) {
    long[] selected = new long[count];
    for (int i = 0; i < count; i++) {
      selected[i] = rows[i] < 0 ? 0 : values[rows[i]];
    }
    return selected;
  }
}
