package io.millrace.components.formats.parquet;

import io.millrace.api.data.BytesVector;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.value.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers distinct byte strings, and keeps them as a dictionary page has them. */
final class Distinct {
  /** A dictionary pays where a value comes this often on average. */
  private static final int LEAST_REPEATS = 8;

  private static final int LONGEST = 256;

  private final TextBuffer plain = new TextBuffer();
  private int[] starts = new int[16];
  private int[] slots = new int[2 * starts.length];
  private int size;

  int size() {
    return size;
  }

  TextBuffer plain() {
    return plain;
  }

  /** Returns each value's number, or null if too few repeat. No value may be null. */
  int @Nullable [] indexIfRepetitive(BytesVector values) {
    int[] indexes = new int[values.size()];
    for (int row = 0; row < indexes.length; row++) {
      if (values.lengths()[row] > LONGEST || size * LEAST_REPEATS > indexes.length) {
        return null;
      }
      indexes[row] = add(values.data(), values.starts()[row], values.lengths()[row]);
    }
    return size == 0 ? null : indexes;
  }

  /** Adds another's values, and returns the number that each has here. */
  int[] addAll(Distinct other) {
    int[] numbers = new int[other.size];
    for (int index = 0; index < numbers.length; index++) {
      numbers[index] = add(other.plain.array(), other.starts[index], other.length(index));
    }
    return numbers;
  }

  private int length(int index) {
    return (int) Words.get(plain.array(), starts[index] - Integer.BYTES);
  }

  private int add(byte[] data, int start, int length) {
    int slot = slotOf(data, start, length);
    if (slots[slot] != 0) {
      return slots[slot] - 1;
    }
    Words.set(plain.reserve(Integer.BYTES), plain.size(), length);
    plain.setSize(plain.size() + Integer.BYTES);
    starts[size] = plain.size();
    plain.append(data, start, length);
    slots[slot] = ++size;
    if (size == starts.length) {
      starts = Arrays.copyOf(starts, 2 * size);
      slots = new int[2 * starts.length];
      for (int index = 0; index < size; index++) {
        slots[slotOf(plain.array(), starts[index], length(index))] = index + 1;
      }
    }
    return size - 1;
  }

  private int slotOf(byte[] data, int start, int length) {
    int hash = length;
    for (int at = start; at < start + length; at++) {
      hash = 31 * hash + data[at];
    }
    int slot = (hash * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(slots.length - 1);
    for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
      int known = starts[slots[slot] - 1];
      if (Arrays.equals(
          plain.array(), known, known + length(slots[slot] - 1), data, start, start + length)) {
        break;
      }
    }
    return slot;
  }
}
