package io.millrace.components.formats.parquet;

import io.millrace.api.data.BytesVector;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.value.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers distinct values, and keeps them as a dictionary page has them. No value may be null. */
final class Distinct {
  // A dictionary pays where a value comes this often on average. Snappy shrinks text far better
  // than numbers.
  private static final int LEAST_REPEATS_OF_TEXT = 8;
  private static final int LEAST_REPEATS_OF_NUMBERS = 2;

  /** So many numbers without one repeat show that there are too many. */
  private static final int TRIAL = 256;

  private static final int LONGEST = 256;

  private final int width;
  private final TextBuffer plain = new TextBuffer();

  /** Each number itself, or the hash of each text. */
  private long[] keys = new long[16];

  private int[] starts = new int[keys.length];
  private int[] slots = new int[2 * keys.length];
  private int size;

  /** Takes the bytes of each number, or 0 for text. */
  Distinct(int width) {
    this.width = width;
  }

  /** The memory that it takes. */
  long bytes() {
    return plain.size() + (long) keys.length * (Long.BYTES + 3 * Integer.BYTES);
  }

  int size() {
    return size;
  }

  TextBuffer plain() {
    return plain;
  }

  /** Returns each value's number, or null if too few repeat. */
  int @Nullable [] indexIfRepetitive(BytesVector values) {
    int[] indexes = new int[values.size()];
    byte[] data = values.data();
    for (int row = 0; row < indexes.length; row++) {
      int start = values.starts()[row];
      int length = values.lengths()[row];
      if (length > LONGEST || size * LEAST_REPEATS_OF_TEXT > indexes.length) {
        return null;
      }
      long hash = length;
      for (int at = start; at < start + length; at++) {
        hash = 31 * hash + data[at];
      }
      indexes[row] = add(hash, data, start, length);
    }
    return size == 0 ? null : indexes;
  }

  int @Nullable [] indexIfRepetitive(long[] numbers, int count) {
    int[] indexes = new int[count];
    for (int row = 0; row < count; row++) {
      indexes[row] = add(numbers[row]);
      if (size * LEAST_REPEATS_OF_NUMBERS > count || (row == TRIAL && size > row)) {
        return null;
      }
    }
    return size == 0 ? null : indexes;
  }

  /** Adds another's values, and returns the number that each has here. */
  int[] addAll(Distinct other) {
    int[] numbers = new int[other.size];
    for (int index = 0; index < numbers.length; index++) {
      long key = other.keys[index];
      numbers[index] =
          width > 0
              ? add(key)
              : add(key, other.plain.array(), other.starts[index], other.length(index));
    }
    return numbers;
  }

  private int length(int index) {
    return (int) Words.get(plain.array(), starts[index] - Integer.BYTES);
  }

  private int add(long number) {
    int slot = firstSlot(number);
    for (; slots[slot] != 0; slot = nextSlot(slot)) {
      if (keys[slots[slot] - 1] == number) {
        return slots[slot] - 1;
      }
    }
    append(number, width);
    return enter(number, slot);
  }

  private int add(long hash, byte[] data, int start, int length) {
    int slot = firstSlot(hash);
    for (; slots[slot] != 0; slot = nextSlot(slot)) {
      int known = slots[slot] - 1;
      if (keys[known] == hash
          && Arrays.equals(
              plain.array(),
              starts[known],
              starts[known] + length(known),
              data,
              start,
              start + length)) {
        return known;
      }
    }
    append(length, Integer.BYTES);
    starts[size] = plain.size();
    plain.append(data, start, length);
    return enter(hash, slot);
  }

  private void append(long number, int bytes) {
    Words.set(plain.reserve(bytes), plain.size(), number);
    plain.setSize(plain.size() + bytes);
  }

  private int enter(long key, int slot) {
    keys[size] = key;
    slots[slot] = ++size;
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, 4 * size);
      starts = Arrays.copyOf(starts, keys.length);
      slots = new int[2 * keys.length];
      for (int index = 0; index < size; index++) {
        int free = firstSlot(keys[index]);
        while (slots[free] != 0) {
          free = nextSlot(free);
        }
        slots[free] = index + 1;
      }
    }
    return size - 1;
  }

  private int firstSlot(long key) {
    return (int) ((key * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(slots.length - 1));
  }

  private int nextSlot(int slot) {
    return (slot + 1) & (slots.length - 1);
  }
}
