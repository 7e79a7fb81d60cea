package io.millrace.support.delimited.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A growing array of UTF-8 text. */
public final class TextBuffer {
  /** Writers store whole words, so they touch a few bytes past what they keep. */
  private static final int SLACK = 2 * Long.BYTES;

  private byte[] data;
  private int size;

  public TextBuffer() {
    this(256);
  }

  public TextBuffer(int capacity) {
    data = new byte[capacity + SLACK];
  }

  /** The text is the first {@link #size} bytes. The array is replaced when it has to grow. */
  public byte[] array() {
    return data;
  }

  public int size() {
    return size;
  }

  /** Drops the end of the text, or takes in what was written into {@link #reserve}d room. */
  public void setSize(int newSize) {
    size = newSize;
  }

  /** Returns the array, with room for this many more bytes and a word beyond them. */
  public byte[] reserve(int more) {
    if (more > data.length - size - SLACK) {
      grow(more);
    }
    return data;
  }

  private void grow(int more) {
    int needed = Math.addExact(Math.addExact(size, more), SLACK);
    data = Arrays.copyOf(data, Math.max(needed, data.length + (data.length >> 1)));
  }

  public void append(byte value) {
    reserve(1)[size++] = value;
  }

  public void append(byte[] bytes) {
    if (bytes.length == 1) {
      append(bytes[0]);
    } else {
      append(bytes, 0, bytes.length);
    }
  }

  public void append(byte[] bytes, int start, int length) {
    System.arraycopy(bytes, start, reserve(length), size, length);
    size += length;
  }

  public void append(String text) {
    append(text.getBytes(UTF_8));
  }

  /** A view of the text as it is now. */
  public ByteBuffer bytes() {
    return ByteBuffer.wrap(data, 0, size);
  }

  public void writeTo(OutputStream out) throws IOException {
    out.write(data, 0, size);
  }

  @Override
  public String toString() {
    return new String(data, 0, size, UTF_8);
  }
}
