package io.millrace.support.delimited.value;

/**
 * The short cut for floats and doubles. It answers only where the nearest binary value is certain,
 * and rounds back to the digits that were read.
 */
final class FloatingParser {
  /** Below this, digits are exact as a double, and one division gives the nearest value. */
  private static final long EXACT_DIGITS = 1_000_000_000_000_000L;

  /** Less than half, by far more than the arithmetic here can be off. */
  private static final double NEARLY_HALF = 0.4999;

  /** The powers of ten that a double holds exactly. */
  private static final double[] POWERS = new double[23];

  static {
    POWERS[0] = 1;
    for (int exponent = 1; exponent < POWERS.length; exponent++) {
      POWERS[exponent] = POWERS[exponent - 1] * 10;
    }
  }

  private FloatingParser() {}

  /** Reads a number without a sign, or returns NaN. */
  static double parse(byte[] data, int start, int end, int point, boolean single) {
    int digitsEnd = exponentStart(data, start, end);
    int pointAt = start;
    while (pointAt < digitsEnd && data[pointAt] != point) {
      pointAt++;
    }
    // With an exponent, only a plain decimal point is certain to be meant as one.
    if (pointAt == start || (digitsEnd < end && point != '.')) {
      return Double.NaN;
    }
    long digits = digits(data, start, pointAt, digitsEnd);
    long places = Math.max(0, digitsEnd - pointAt - 1) - exponent(data, digitsEnd, end);
    if (digits < 0 || Math.abs(places) >= POWERS.length) {
      return Double.NaN;
    }
    double unit = POWERS[(int) Math.abs(places)];
    if (digits >= EXACT_DIGITS) {
      return single || places < 0 ? Double.NaN : longQuotient(digits, unit);
    }
    double value = places < 0 ? digits * unit : digits / unit;
    return single ? narrow(value, places < 0 ? unit : 1 / unit) : value;
  }

  /** Finds an exponent as long as {@code E-12} at most, or else returns the end. */
  private static int exponentStart(byte[] data, int start, int end) {
    for (int at = Math.max(start, end - "E-12".length()); at < end - 1; at++) {
      if (data[at] == 'e' || data[at] == 'E') {
        return at;
      }
    }
    return end;
  }

  /** A wrong exponent gives one that is far too large. */
  private static long exponent(byte[] data, int letter, int end) {
    if (letter == end) {
      return 0;
    }
    byte sign = data[letter + 1];
    int first = letter + (sign == '-' || sign == '+' ? 2 : 1);
    long size = first == end ? -1 : Digits.parseSingly(data, first, end - first);
    return size < 0 ? Long.MAX_VALUE / 2 : sign == '-' ? -size : size;
  }

  /** Returns the digits on both sides of the point as one number, or a negative one. */
  private static long digits(byte[] data, int start, int pointAt, int end) {
    int first = Math.min(end, pointAt + 1);
    long whole = pointAt - start > Digits.MOST ? -1 : Digits.parse(data, start, pointAt - start);
    while (whole == 0 && first < end && data[first] == '0') {
      first++;
    }
    int places = end - first;
    if (whole < 0 || places + (whole == 0 ? 0 : pointAt - start) > Digits.MOST) {
      return -1;
    }
    long fraction = places == 0 ? 0 : Digits.parse(data, first, places);
    return fraction < 0 ? -1 : whole * Digits.powerOfTen(places) + fraction;
  }

  private static double longQuotient(long digits, double unit) {
    double guess = digits / unit;
    double value = guess + remainder(digits, guess, unit) / unit;
    double room = Math.min(1, Math.ulp(Math.nextDown(value)) * unit);
    return Math.abs(remainder(digits, value, unit)) < NEARLY_HALF * room ? value : Double.NaN;
  }

  /** Computes {@code digits - quotient * unit}, with the part that a product rounds away. */
  private static double remainder(long digits, double quotient, double unit) {
    double product = quotient * unit;
    long whole = (long) product;
    return ((double) (digits - whole) - (product - (double) whole))
        - Math.fma(quotient, unit, -product);
  }

  private static double narrow(double value, double lastPlace) {
    float nearest = (float) value;
    double room = Math.min(lastPlace, Math.ulp(Math.nextDown(nearest)));
    return value == 0 || Math.abs(value - nearest) < NEARLY_HALF * room ? nearest : Double.NaN;
  }
}
