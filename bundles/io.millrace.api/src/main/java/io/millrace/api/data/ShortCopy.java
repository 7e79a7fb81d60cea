package io.millrace.api.data;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Copies a few bytes as whole words. For short values of varying length, {@code System.arraycopy}
 * spends most of its time on the call and on branches that the processor cannot predict.
 */
final class ShortCopy {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
  private static final int STEP = 2 * Long.BYTES;
  private static final int LONGEST = 3 * STEP;

  private ShortCopy() {}

  /** Copies a value, and may write over some bytes of the target after it. */
  static void copy(byte[] source, int start, byte[] target, int at, int length) {
    if (length > LONGEST || start > source.length - LONGEST || at > target.length - LONGEST) {
      System.arraycopy(source, start, target, at, length);
      return;
    }
    step(source, start, target, at);
    if (length > STEP) {
      step(source, start + STEP, target, at + STEP);
      step(source, start + 2 * STEP, target, at + 2 * STEP);
    }
  }

  private static void step(byte[] source, int start, byte[] target, int at) {
    WORDS.set(target, at, (long) WORDS.get(source, start));
    WORDS.set(target, at + Long.BYTES, (long) WORDS.get(source, start + Long.BYTES));
  }
}
