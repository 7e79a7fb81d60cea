package io.millrace.components.core.keys;

import io.millrace.api.data.BytesVector;
import io.millrace.api.data.ObjectVector;
import io.millrace.api.data.ShortText;
import io.millrace.api.data.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The parts of a table's keys that do not fit their longs: long text and Java objects. */
final class KeyTails {
  /** A guess, since an object of any class cannot be measured. */
  private static final int OBJECT_BYTES = 96;

  private final List<@Nullable Object> objects = new ArrayList<>();
  private byte[] text = new byte[0];
  private int used;
  private int[] starts = new int[0];

  /** Keys with objects must be added without gaps in their ids. */
  void add(int id, Keys keys, int row) {
    if (id >= starts.length) {
      starts = Arrays.copyOf(starts, Math.max(16, 2 * id));
    }
    starts[id] = used;
    for (Vector column : keys.columns()) {
      if (column instanceof ObjectVector) {
        objects.add(column.get(row));
      } else if (column instanceof BytesVector slices && isLong(slices, row)) {
        int length = slices.lengths()[row];
        int end = Math.addExact(used, length);
        if (end > text.length) {
          text = Arrays.copyOf(text, Math.max(end, text.length + text.length / 2));
        }
        System.arraycopy(slices.data(), slices.starts()[row], text, used, length);
        used = end;
      }
    }
  }

  /** Compares with a key whose longs, and so whose lengths, are known to be the same. */
  boolean matches(int id, Keys keys, int row) {
    int textOffset = 0;
    int objectOffset = 0;
    for (Vector column : keys.columns()) {
      if (column instanceof ObjectVector) {
        Object stored = objects.get(id * objectColumns(keys) + objectOffset++);
        if (!Objects.deepEquals(stored, column.get(row))) {
          return false;
        }
      } else if (column instanceof BytesVector slices && isLong(slices, row)) {
        int length = slices.lengths()[row];
        int start = slices.starts()[row];
        int at = starts[id] + textOffset;
        if (!Arrays.equals(text, at, at + length, slices.data(), start, start + length)) {
          return false;
        }
        textOffset += length;
      }
    }
    return true;
  }

  long bytes() {
    return text.length + 4L * starts.length + (long) OBJECT_BYTES * objects.size();
  }

  private static boolean isLong(BytesVector slices, int row) {
    return !slices.isNull(row) && slices.lengths()[row] > ShortText.LONGEST;
  }

  private static int objectColumns(Keys keys) {
    int count = 0;
    for (Vector column : keys.columns()) {
      count += column instanceof ObjectVector ? 1 : 0;
    }
    return count;
  }
}
