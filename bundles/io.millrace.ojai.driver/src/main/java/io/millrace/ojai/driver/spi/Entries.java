package io.millrace.ojai.driver.spi;

import java.util.Arrays;

/** Keys and values in one array, which the thread that makes them fills for a {@link Bulk}. */
public final class Entries {
  /** An entry is the lengths of its key and value, and then those. */
  public static final int HEAD = 2 * Integer.BYTES;

  private byte[] bytes;
  private int end;
  private int size;

  public Entries(int expectedBytes) {
    bytes = new byte[expectedBytes];
  }

  /** Returns where the entry starts in {@link #array}. */
  public int add(byte[] key, byte[] value) {
    int start = end;
    end = Math.addExact(start, HEAD + key.length + value.length);
    if (end > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(end, start + start / 2));
    }
    putLength(start, key.length);
    putLength(start + Integer.BYTES, value.length);
    System.arraycopy(key, 0, bytes, start + HEAD, key.length);
    System.arraycopy(value, 0, bytes, end - value.length, value.length);
    size++;
    return start;
  }

  private void putLength(int at, int length) {
    for (int index = 0; index < Integer.BYTES; index++) {
      bytes[at + index] = (byte) (length >> (24 - Byte.SIZE * index));
    }
  }

  public int size() {
    return size;
  }

  /** The bytes that fit without a new array. */
  public int room() {
    return bytes.length - end;
  }

  public byte[] array() {
    return bytes;
  }

  /** Where the key of the entry that starts at {@code at} ends, and its value starts. */
  public static int keyEnd(byte[] array, int at) {
    return at + HEAD + length(array, at);
  }

  public static int end(byte[] array, int at) {
    return keyEnd(array, at) + length(array, at + Integer.BYTES);
  }

  public static byte[] key(byte[] array, int at) {
    return Arrays.copyOfRange(array, at + HEAD, keyEnd(array, at));
  }

  public static byte[] value(byte[] array, int at) {
    return Arrays.copyOfRange(array, keyEnd(array, at), end(array, at));
  }

  private static int length(byte[] array, int at) {
    return array[at] << 24
        | (array[at + 1] & 0xFF) << 16
        | (array[at + 2] & 0xFF) << 8
        | (array[at + 3] & 0xFF);
  }
}
