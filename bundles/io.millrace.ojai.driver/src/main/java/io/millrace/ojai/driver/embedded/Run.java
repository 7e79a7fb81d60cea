package io.millrace.ojai.driver.embedded;

import io.millrace.ojai.driver.spi.Entries;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;

/** Reads entries that lie in key order in a part of a file, each after its number. */
final class Run implements Comparable<Run> {
  private final FileChannel file;
  private final long end;
  private long position;
  private ByteBuffer buffer;

  long number;
  byte[] key = {};
  byte[] value = {};

  Run(FileChannel file, long start, long end, int bufferBytes) {
    this.file = file;
    this.end = end;
    position = start;
    buffer = ByteBuffer.allocate((int) Math.min(bufferBytes, end - start)).flip();
  }

  /** Moves to the next entry, or returns false after the last. */
  boolean advance() throws IOException {
    if (position == end && !buffer.hasRemaining()) {
      return false;
    }
    require(Long.BYTES + Entries.HEAD);
    number = buffer.getLong();
    key = new byte[buffer.getInt()];
    value = new byte[buffer.getInt()];
    take(key);
    take(value);
    return true;
  }

  private void take(byte[] target) throws IOException {
    for (int at = 0; at < target.length; ) {
      require(1);
      int length = Math.min(target.length - at, buffer.remaining());
      buffer.get(target, at, length);
      at += length;
    }
  }

  private void require(int bytes) throws IOException {
    while (buffer.remaining() < bytes) {
      buffer.compact().limit((int) Math.min(buffer.capacity(), buffer.position() + end - position));
      int read = file.read(buffer, position);
      if (read <= 0) {
        throw new EOFException("a temporary file was cut short");
      }
      position += read;
      buffer.flip();
    }
  }

  @Override
  public int compareTo(Run other) {
    int order = Arrays.compareUnsigned(key, other.key);
    return order != 0 ? order : Long.compare(number, other.number);
  }
}
