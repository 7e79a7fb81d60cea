package io.millrace.support.delimited.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.VectorBuilder;
import java.util.Arrays;

/** UUIDs in their usual text, without making objects. */
final class Uuids {
  static final int LENGTH = 36;

  /** Where each of the 32 digits stands. */
  private static final int[] PLACES = new int[32];

  private static final int[] DASHES = {8, 13, 18, 23};
  private static final int HALF = PLACES.length / 2;
  private static final byte[] DIGITS = "0123456789abcdef".getBytes(UTF_8);

  /** For each byte, its value as a digit, or -1. */
  private static final byte[] VALUES = new byte[256];

  static {
    for (int digit = 0, place = 0; digit < PLACES.length; digit++, place++) {
      place += Arrays.binarySearch(DASHES, place) >= 0 ? 1 : 0;
      PLACES[digit] = place;
    }
    for (int value = 0; value < VALUES.length; value++) {
      VALUES[value] = (byte) Character.digit(value, 16);
    }
  }

  private Uuids() {}

  /** Adds the UUID that a text spells, and returns whether it spells one. */
  static boolean read(byte[] data, int start, int length, VectorBuilder.OfPairs target) {
    if (length != LENGTH) {
      return false;
    }
    int wrong = 0;
    for (int dash : DASHES) {
      wrong |= data[start + dash] == '-' ? 0 : -1;
    }
    long high = 0;
    long low = 0;
    for (int digit = 0; digit < HALF; digit++) {
      int first = VALUES[data[start + PLACES[digit]] & 0xFF];
      int second = VALUES[data[start + PLACES[digit + HALF]] & 0xFF];
      high = high << 4 | first;
      low = low << 4 | second;
      wrong |= first | second;
    }
    if (wrong >= 0) {
      target.addStored(high, low);
    }
    return wrong >= 0;
  }

  static void write(long high, long low, byte[] out, int at) {
    for (int dash : DASHES) {
      out[at + dash] = '-';
    }
    for (int digit = 0; digit < HALF; digit++) {
      int shift = 4 * (HALF - 1 - digit);
      out[at + PLACES[digit]] = DIGITS[(int) (high >>> shift) & 15];
      out[at + PLACES[digit + HALF]] = DIGITS[(int) (low >>> shift) & 15];
    }
  }
}
