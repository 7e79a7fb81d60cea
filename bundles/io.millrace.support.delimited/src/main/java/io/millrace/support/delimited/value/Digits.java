package io.millrace.support.delimited.value;

/** Decimal digits, eight at a time. */
final class Digits {
  /** The most digits that always fit a long. */
  static final int MOST = 18;

  static final long ZEROS = 0x3030303030303030L;
  static final long EIGHT_DIGITS = 100_000_000;

  private static final long[] POWERS = new long[MOST + 1];

  private static final int[] FOURS = new int[10_000];

  static {
    for (int i = 1; i < FOURS.length; i++) {
      FOURS[i] = FOURS[i / 10] >>> 8 | (i % 10) << 24;
    }
    POWERS[0] = 1;
    for (int i = 1; i <= MOST; i++) {
      POWERS[i] = POWERS[i - 1] * 10;
    }
  }

  private Digits() {}

  static long powerOfTen(int exponent) {
    return POWERS[exponent];
  }

  /** Reads 1 to 18 digits. The result is negative if there is anything else. */
  static long parse(byte[] data, int start, int length) {
    if (length > 16 || start + length + Long.BYTES > data.length) {
      return parseSingly(data, start, length);
    }
    int last = length > 8 ? 8 : length;
    long low = value((Words.get(data, start + length - last) ^ ZEROS) << (64 - 8 * last));
    if (length <= 8) {
      return low;
    }
    long high = value((Words.get(data, start) ^ ZEROS) << (128 - 8 * length));
    return (high | low) < 0 ? -1 : high * EIGHT_DIGITS + low;
  }

  static long parseSingly(byte[] data, int start, int length) {
    long value = 0;
    for (int at = start; at < start + length; at++) {
      int digit = data[at] - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = value * 10 + digit;
    }
    return value;
  }

  /** Whether each byte of a word is from 0 to 9. */
  static boolean areDigits(long word) {
    return (((word + 0x7676767676767676L) | word) & Words.HIGH_BITS) == 0;
  }

  /** Turns each byte into the two-digit number that starts there. */
  static long pairs(long digits) {
    return digits * 10 + (digits >>> 8);
  }

  /** The number that eight bytes from 0 to 9 spell, or -1 if any is something else. */
  static long value(long digits) {
    if (!areDigits(digits)) {
      return -1;
    }
    // Each product adds every other group, times its weight, to the group after it.
    long twos = ((digits * (1 + (10 << 8))) >>> 8) & 0x00FF00FF00FF00FFL;
    long fours = ((twos * (1 + (100 << 16))) >>> 16) & 0x0000FFFF0000FFFFL;
    return (fours * (1 + (10_000L << 32))) >>> 32;
  }

  /** Spreads a number below 10^8 over eight bytes, each from 0 to 9. */
  static long spread(int value) {
    int upper = (int) ((value * 109_951_163L) >>> 40);
    return FOURS[upper] | (long) FOURS[value - upper * 10_000] << 32;
  }

  /** The same for a number below 10,000, over four bytes. */
  static int spreadFour(int value) {
    return FOURS[value];
  }

  /** Writes a number that is not negative, and returns its end. Up to 7 bytes after it change. */
  static int write(long value, byte[] out, int at) {
    if (value < EIGHT_DIGITS) {
      return writeShort((int) value, out, at);
    }
    long upper = value / EIGHT_DIGITS;
    int middle = upper < EIGHT_DIGITS ? writeShort((int) upper, out, at) : write(upper, out, at);
    Words.set(out, middle, spread((int) (value - upper * EIGHT_DIGITS)) | ZEROS);
    return middle + 8;
  }

  private static int writeShort(int value, byte[] out, int at) {
    long digits = spread(value);
    int zeroBits = Long.numberOfTrailingZeros(digits | 1L << 56) & 56;
    Words.set(out, at, (digits | ZEROS) >>> zeroBits);
    return at + 8 - (zeroBits >>> 3);
  }

  /** The same with leading zeros, for a number of no more than {@code width} digits. */
  static int writePadded(long value, int width, byte[] out, int at) {
    if (width > 8) {
      int middle = writePadded(value / EIGHT_DIGITS, width - 8, out, at);
      return writePadded(value % EIGHT_DIGITS, 8, out, middle);
    }
    Words.set(out, at, (spread((int) value) | ZEROS) >>> (64 - 8 * width));
    return at + width;
  }
}
