package io.millrace.components.formats.rows;

import io.millrace.support.delimited.value.Words;

/** Text of one byte a character, which most short cuts need. */
public final class Ascii {
  private Ascii() {}

  public static boolean isAll(byte[] data, int start, int end) {
    long bits = 0;
    int at = start;
    for (; at + Long.BYTES <= end; at += Long.BYTES) {
      bits |= Words.get(data, at);
    }
    for (; at < end; at++) {
      bits |= data[at];
    }
    return (bits & Words.HIGH_BITS) == 0;
  }
}
