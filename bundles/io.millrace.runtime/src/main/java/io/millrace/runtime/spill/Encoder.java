package io.millrace.runtime.spill;

import io.millrace.api.JobException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A byte buffer that grows. */
final class Encoder {
  static final ByteOrder ORDER = ByteOrder.LITTLE_ENDIAN;
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;

  private ByteBuffer buffer;

  Encoder(long expectedBytes) {
    buffer = ByteBuffer.allocate((int) Math.min(expectedBytes, LARGEST_ARRAY)).order(ORDER);
  }

  /** Returns the buffer to write to, which has room for that many more bytes. */
  ByteBuffer room(long bytes) {
    if (bytes > buffer.remaining()) {
      long needed = buffer.position() + bytes;
      if (needed > LARGEST_ARRAY) {
        throw new JobException("a batch of rows larger than 2 GB cannot be put on disk");
      }
      int capacity = (int) Math.min(LARGEST_ARRAY, Math.max(needed, 2L * buffer.capacity()));
      buffer = ByteBuffer.allocate(capacity).order(ORDER).put(buffer.flip());
    }
    return buffer;
  }

  /** Returns what was written, ready to be read. */
  ByteBuffer finish() {
    return buffer.flip();
  }
}
