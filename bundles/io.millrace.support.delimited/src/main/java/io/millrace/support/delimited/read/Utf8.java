package io.millrace.support.delimited.read;

import io.millrace.support.delimited.value.Words;

/** Checks UTF-8 without decoding it. */
public final class Utf8 {
  // A state is the position, within a byte's row of the table, of the six bits of the next state.
  private static final int INVALID = 0;
  private static final int COMPLETE = 6;
  private static final int ONE_MORE = 12;
  private static final int TWO_MORE = 18;
  private static final int THREE_MORE = 24;
  private static final int AFTER_E0 = 30;
  private static final int AFTER_ED = 36;
  private static final int AFTER_F0 = 42;
  private static final int AFTER_F4 = 48;
  private static final int STATE = 63;
  private static final int STRIDE = 4 * Long.BYTES;
  private static final long[] STEPS = new long[256];

  static {
    allow(COMPLETE, 0x00, 0x7F, COMPLETE);
    allow(COMPLETE, 0xC2, 0xDF, ONE_MORE);
    allow(COMPLETE, 0xE0, 0xE0, AFTER_E0);
    allow(COMPLETE, 0xE1, 0xEC, TWO_MORE);
    allow(COMPLETE, 0xED, 0xED, AFTER_ED);
    allow(COMPLETE, 0xEE, 0xEF, TWO_MORE);
    allow(COMPLETE, 0xF0, 0xF0, AFTER_F0);
    allow(COMPLETE, 0xF1, 0xF3, THREE_MORE);
    allow(COMPLETE, 0xF4, 0xF4, AFTER_F4);
    allow(ONE_MORE, 0x80, 0xBF, COMPLETE);
    allow(TWO_MORE, 0x80, 0xBF, ONE_MORE);
    allow(THREE_MORE, 0x80, 0xBF, TWO_MORE);
    allow(AFTER_E0, 0xA0, 0xBF, ONE_MORE);
    allow(AFTER_ED, 0x80, 0x9F, ONE_MORE);
    allow(AFTER_F0, 0x90, 0xBF, TWO_MORE);
    allow(AFTER_F4, 0x80, 0x8F, TWO_MORE);
  }

  private Utf8() {}

  private static void allow(int state, int firstByte, int lastByte, int next) {
    for (int value = firstByte; value <= lastByte; value++) {
      STEPS[value] |= (long) next << state;
    }
  }

  /** Returns where the first character that is not well formed starts, or -1. */
  public static int firstInvalid(byte[] data, int start, int end) {
    int state = COMPLETE;
    for (int at = start; at < end && state != INVALID; at += STRIDE) {
      if (state != COMPLETE || at + STRIDE > end || !isAscii(data, at)) {
        state = step(state, data, at, Math.min(end, at + STRIDE));
      }
    }
    if (state == COMPLETE) {
      return -1;
    }
    int character = start;
    state = COMPLETE;
    for (int at = start; at < end && state != INVALID; at++) {
      character = state == COMPLETE ? at : character;
      state = step(state, data, at, at + 1);
    }
    return character;
  }

  private static boolean isAscii(byte[] data, int at) {
    long first = Words.get(data, at) | Words.get(data, at + 8);
    long second = Words.get(data, at + 16) | Words.get(data, at + 24);
    return ((first | second) & Words.HIGH_BITS) == 0;
  }

  private static int step(int from, byte[] data, int start, int end) {
    long state = from;
    for (int at = start; at < end; at++) {
      state = STEPS[data[at] & 0xFF] >>> state;
    }
    return (int) state & STATE;
  }
}
