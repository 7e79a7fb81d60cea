package io.millrace.components.hbase.layout;

import java.util.Arrays;

/** A growing array for one thread, which takes no lock as a ByteArrayOutputStream would. */
public final class ByteSink {
  private byte[] bytes = new byte[128];
  private int size;

  private void makeRoom(int more) {
    if (more > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, Math.addExact(size, more)));
    }
  }

  public void add(int value) {
    makeRoom(1);
    bytes[size++] = (byte) value;
  }

  public void add(byte[] source) {
    add(source, 0, source.length);
  }

  public void add(byte[] source, int start, int length) {
    makeRoom(length);
    System.arraycopy(source, start, bytes, size, length);
    size += length;
  }

  /** Appends the low bytes of a number, the highest first. */
  public void addNumber(long value, int width) {
    makeRoom(width);
    size += width;
    setNumber(size - width, value, width);
  }

  public void setNumber(int at, long value, int width) {
    for (int i = 0; i < width; i++) {
      bytes[at + i] = (byte) (value >> (8 * (width - 1 - i)));
    }
  }

  /** Valid up to {@link #size}, and until the next change. */
  public byte[] array() {
    return bytes;
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }

  public byte[] copy() {
    return Arrays.copyOf(bytes, size);
  }
}
