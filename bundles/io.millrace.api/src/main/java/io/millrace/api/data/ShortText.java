package io.millrace.api.data;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Up to 15 bytes as two longs, which are equal exactly if the bytes are. */
public final class ShortText {
  /** The most bytes that fit two longs beside their length. */
  public static final int LONGEST = 2 * Long.BYTES - 1;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** By a length, its bytes in the first word and the second. A branch would be mispredicted. */
  private static final long[] HEAD_MASKS = new long[LONGEST + 1];

  private static final long[] REST_MASKS = new long[LONGEST + 1];

  static {
    for (int length = 0; length <= LONGEST; length++) {
      long lowBytes = (1L << (8 * (length % Long.BYTES))) - 1;
      HEAD_MASKS[length] = length < Long.BYTES ? lowBytes : -1;
      REST_MASKS[length] = length < Long.BYTES ? 0 : lowBytes;
    }
  }

  private ShortText() {}

  /** The first eight bytes. */
  public static long head(byte[] data, int start, int length) {
    return word(data, start) & HEAD_MASKS[length];
  }

  /** The other bytes, above the length. */
  public static long rest(byte[] data, int start, int length) {
    return (word(data, start + Long.BYTES) & REST_MASKS[length]) << 8 | length;
  }

  /** Reads eight bytes, of which those past the array's end are zero. */
  public static long word(byte[] data, int start) {
    if (start <= data.length - Long.BYTES) {
      return (long) WORDS.get(data, start);
    }
    return start >= data.length ? 0 : lastWord(data, start);
  }

  private static long lastWord(byte[] data, int start) {
    return (long) WORDS.get(Arrays.copyOfRange(data, start, start + Long.BYTES), 0);
  }
}
