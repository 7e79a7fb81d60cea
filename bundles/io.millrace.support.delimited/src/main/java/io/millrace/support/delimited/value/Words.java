package io.millrace.support.delimited.value;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Eight bytes at a time, in a long whose lowest byte is the first. */
public final class Words {
  public static final long HIGH_BITS = 0x8080808080808080L;
  public static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;

  private static final long ONES = 0x0101010101010101L;
  private static final long FROM_PAST_CR_TO_HIGH_BIT = (0x80 - '\r' - 1) * ONES;
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  public static long get(byte[] data, int at) {
    return (long) LONGS.get(data, at);
  }

  public static void set(byte[] data, int at, long word) {
    LONGS.set(data, at, word);
  }

  public static long repeat(int asciiByte) {
    return asciiByte * ONES;
  }

  /** Sets the high bit of exactly those bytes that equal a {@link #repeat}ed one. */
  public static long matches(long word, long repeated) {
    return ~((((word & LOW_BITS) ^ repeated) + LOW_BITS) | word) & HIGH_BITS;
  }

  /** The same for either of two bytes, and for control characters up to CR, which takes in LF. */
  public static long matchesOrBreaks(long word, long first, long second) {
    long low = word & LOW_BITS;
    long others =
        ((low ^ first) + LOW_BITS) & ((low ^ second) + LOW_BITS) & (low + FROM_PAST_CR_TO_HIGH_BIT);
    return ~(others | word) & HIGH_BITS;
  }
}
