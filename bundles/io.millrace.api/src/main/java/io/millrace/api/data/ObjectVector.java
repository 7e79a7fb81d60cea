package io.millrace.api.data;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values stored as Java objects: wide decimals, documents and objects. */
public final class ObjectVector extends Vector {
  private static final int OBJECT_BYTES = 48;
  private static final int DEEPEST_MEASURED = 32;

  private final @Nullable Object[] values;

  public ObjectVector(
      DataType type, int size, boolean @Nullable [] nulls, @Nullable Object[] values) {
    super(type, size, nulls);
    this.values = values;
  }

  @Override
  Object value(int row) {
    return requireNonNull(values[row]);
  }

  @Override
  public ObjectVector select(int[] rows, int count) {
    @Nullable Object[] selected = new Object[count];
    for (int i = 0; i < count; i++) {
      selected[i] = rows[i] < 0 ? null : values[rows[i]];
    }
    return new ObjectVector(type(), count, selectNulls(rows, count), selected);
  }

  @Override
  public long bytes() {
    long total = 0;
    for (int row = 0; row < size(); row++) {
      total += bytesOf(get(row), 0);
    }
    return total;
  }

  static long bytesOf(@Nullable Object value, int depth) {
    if (value == null || depth > DEEPEST_MEASURED) {
      return 8;
    }
    long total = OBJECT_BYTES;
    if (value instanceof CharSequence text) {
      total += 2L * text.length();
    } else if (value instanceof byte[] bytes) {
      total += bytes.length;
    } else if (value instanceof BigDecimal decimal
        && decimal.precision() > DataType.COMPACT_PRECISION) {
      total += OBJECT_BYTES + decimal.precision();
    } else if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> field : map.entrySet()) {
        total +=
            OBJECT_BYTES
                + bytesOf(field.getKey(), depth + 1)
                + bytesOf(field.getValue(), depth + 1);
      }
    } else if (value instanceof Collection<?> items) {
      for (Object item : items) {
        total += bytesOf(item, depth + 1);
      }
    }
    return total;
  }
}
