package io.millrace.components.core.text;

import java.util.Arrays;

/**
 * Searches UTF-8 without decoding it, which is safe since no character's bytes occur in another's.
 */
final class Slices {
  private Slices() {}

  /** Returns where a text that is not empty first starts in {@code from..to}, or -1. */
  static int indexOf(byte[] data, int from, int to, byte[] sought) {
    byte first = sought[0];
    for (int at = from; at <= to - sought.length; at++) {
      if (data[at] == first
          && (sought.length == 1
              || Arrays.equals(data, at, at + sought.length, sought, 0, sought.length))) {
        return at;
      }
    }
    return -1;
  }
}
