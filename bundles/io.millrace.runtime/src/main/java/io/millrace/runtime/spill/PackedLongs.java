package io.millrace.runtime.spill;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Longs as their distance from the least of them, each in as few bytes as the greatest needs. */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here is a whole array on the heap.
final class PackedLongs {
  /** Far quicker than a buffer's own methods until the JIT has compiled the loop. */
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, Encoder.ORDER);

  private final long least;
  private final int width;
  private final long[] values;
  private final int count;

  PackedLongs(long[] values, int count, boolean @Nullable [] nulls) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      if (nulls == null || !nulls[i]) {
        min = Math.min(min, values[i]);
        max = Math.max(max, values[i]);
      }
    }
    this.values = values;
    this.count = count;
    least = min;
    width = min >= max ? 0 : (Long.SIZE - Long.numberOfLeadingZeros(max - min) + 7) / Byte.SIZE;
  }

  /** Each value is written and read as a whole long, so the last needs padding after it. */
  long bytes() {
    return Long.BYTES + 1 + (long) width * count + Long.BYTES;
  }

  void write(Encoder encoder) {
    ByteBuffer out = encoder.room(bytes()).putLong(least).put((byte) width);
    byte[] data = out.array();
    int at = out.position();
    for (int i = 0; i < count; i++, at += width) {
      WORDS.set(data, at, values[i] - least);
    }
    out.position(at + Long.BYTES);
  }

  static long[] read(ByteBuffer in, int count) {
    long least = in.getLong();
    int width = in.get();
    long mask = width == Long.BYTES ? -1 : (1L << (Byte.SIZE * width)) - 1;
    long[] values = new long[count];
    byte[] data = in.array();
    int at = in.position();
    for (int i = 0; i < count; i++, at += width) {
      values[i] = least + ((long) WORDS.get(data, at) & mask);
    }
    in.position(at + Long.BYTES);
    return values;
  }
}
