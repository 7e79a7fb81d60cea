package io.millrace.runtime.spill;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Longs as their distance from the least of them, each in as few bytes as the greatest needs. */
final class PackedLongs {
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
    int at = out.position();
    for (int i = 0; i < count; i++, at += width) {
      out.putLong(at, values[i] - least);
    }
    out.position(at + Long.BYTES);
  }

  static long[] read(ByteBuffer in, int count) {
    long least = in.getLong();
    int width = in.get();
    long mask = width == Long.BYTES ? -1 : (1L << (Byte.SIZE * width)) - 1;
    long[] values = new long[count];
    int at = in.position();
    for (int i = 0; i < count; i++, at += width) {
      values[i] = least + (in.getLong(at) & mask);
    }
    in.position(at + Long.BYTES);
    return values;
  }
}
