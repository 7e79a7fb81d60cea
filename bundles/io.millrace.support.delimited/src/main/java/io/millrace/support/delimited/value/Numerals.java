package io.millrace.support.delimited.value;

/**
 * Writes stored numbers and dates straight into an array. Each method returns where the text ends,
 * or -1 for a value that it leaves to a {@link ValueWriter}, and may change up to {@link #ROOM}
 * bytes.
 */
public final class Numerals {
  public static final int ROOM = 32;

  private static final long DASHES = (long) '-' << 32 | (long) '-' << 56;

  private Numerals() {}

  public static int integer(long value, byte[] out, int start) {
    if (value >= 0) {
      return Digits.write(value, out, start);
    }
    out[start] = '-';
    return value == Long.MIN_VALUE ? -1 : Digits.write(-value, out, start + 1);
  }

  /** Writes a decimal of up to 18 digits, of which at least one stands after the point. */
  public static int decimal(long unscaled, int scale, byte point, byte[] out, int start) {
    out[start] = '-';
    int at = start + (int) (unscaled >>> 63);
    long value = Math.abs(unscaled);
    if (value >= Digits.EIGHT_DIGITS || scale >= Long.BYTES) {
      return longDecimal(value, scale, point, out, at);
    }
    // All digits are written, and then the last ones again, one place further on.
    long digits = Digits.spread((int) value);
    int wholeBits = Long.SIZE - 8 * scale;
    int zeroBits = Long.numberOfTrailingZeros(digits | 1L << (wholeBits - 8)) & 56;
    long text = digits | Digits.ZEROS;
    Words.set(out, at, text >>> zeroBits);
    int pointAt = at + ((wholeBits - zeroBits) >>> 3);
    Words.set(out, pointAt, (text >>> wholeBits) << 8 | point);
    return pointAt + 1 + scale;
  }

  private static int longDecimal(long value, int scale, byte point, byte[] out, int at) {
    long unit = Digits.powerOfTen(scale);
    long whole = value / unit;
    int pointAt = Digits.write(whole, out, at);
    out[pointAt] = point;
    return Digits.writePadded(value - whole * unit, scale, out, pointAt + 1);
  }

  /** Writes a double that Java prints without an exponent, if it has at most eight places. */
  static int real(double value, byte point, byte[] out, int start) {
    long unscaled = (long) Math.rint(value * Digits.EIGHT_DIGITS);
    // No two decimals of 15 digits give the same double, so one that gives it is how it prints.
    if (!(Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7)
        || (double) unscaled / Digits.EIGHT_DIGITS != value) {
      return -1;
    }
    int end = decimal(unscaled, Long.BYTES, point, out, start);
    long places = Words.get(out, end - Long.BYTES) ^ Digits.ZEROS;
    return end - (Long.numberOfLeadingZeros(places | 1) >>> 3);
  }

  /** Writes a day since 1970 as ISO does, if its year has four digits. */
  public static int date(long day, byte[] out, int at) {
    if (day < Days.FIRST || day > Days.LAST) {
      return -1;
    }
    long digits = Days.toDigits(day) | Digits.ZEROS;
    Words.set(out, at, (digits & 0xFFFFFFFFL) | (digits & 0xFFFF00000000L) << 8 | DASHES);
    Words.set(out, at + 8, digits >>> 48);
    return at + 10;
  }
}
