package io.millrace.components.jdbc.postgres;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * The binary form of {@code numeric}: the count of digits in base 10,000, the first one's weight, a
 * sign, the scale to show, and the digits.
 */
final class Numerics {
  private static final int HEADER = 8;
  private static final int BASE = 10_000;
  private static final int NEGATIVE = 0x4000;
  private static final int[] POWERS = {1, 10, 100, 1000, BASE};

  private Numerics() {}

  /** The bytes that hold every unscaled value up to this one. */
  static int width(long largest, int scale) {
    int count = scale % 4 == 0 ? 0 : 1;
    for (long rest = largest / POWERS[scale % 4]; rest > 0; rest /= BASE) {
      count++;
    }
    return HEADER + 2 * count;
  }

  /** Writes an unscaled value of up to 18 digits. The server drops the zeros that lead it. */
  static void write(long unscaled, int scale, byte[] out, int at, int width) {
    int count = (width - HEADER) / 2;
    int first = header(out, at, count, count - 1 - (scale + 3) / 4, unscaled < 0, scale);
    long rest = Math.abs(unscaled);
    int digit = at + width - 2;
    int partial = scale % 4;
    if (partial > 0) {
      Wire.putShort(out, digit, (int) (rest % POWERS[partial]) * POWERS[4 - partial]);
      rest /= POWERS[partial];
      digit -= 2;
    }
    for (; digit >= first; digit -= 2) {
      Wire.putShort(out, digit, (int) (rest % BASE));
      rest /= BASE;
    }
  }

  static byte[] bytes(BigDecimal number) {
    int scale = Math.max(0, number.scale());
    int fractionDigits = (scale + 3) / 4;
    String decimals = number.abs().movePointRight(4 * fractionDigits).toBigInteger().toString();
    int count = (decimals.length() + 3) / 4;
    byte[] out = new byte[HEADER + 2 * count];
    int at = header(out, 0, count, count - 1 - fractionDigits, number.signum() < 0, scale);
    for (int end = decimals.length() - 4 * (count - 1); end <= decimals.length(); end += 4) {
      at = Wire.putShort(out, at, Integer.parseInt(decimals, Math.max(0, end - 4), end, 10));
    }
    return out;
  }

  private static int header(
      byte[] out, int at, int count, int weight, boolean negative, int scale) {
    Wire.putShort(out, at, count);
    Wire.putShort(out, at + 2, weight);
    Wire.putShort(out, at + 4, negative ? NEGATIVE : 0);
    return Wire.putShort(out, at + 6, scale);
  }

  /** Returns the name of a value that is no number, or null for a number. */
  static @Nullable String special(byte[] data, int at) {
    return switch (Wire.getShort(data, at + 4) & 0xFFFF) {
      case 0, NEGATIVE -> null;
      case 0xD000 -> "Infinity";
      case 0xF000 -> "-Infinity";
      default -> "NaN";
    };
  }

  /** Reads a number of a column that has this scale and up to 18 digits. */
  static long readUnscaled(byte[] data, int at, int scale) {
    int count = Wire.getShort(data, at);
    int weight = Wire.getShort(data, at + 2);
    int whole = weight + 1 + scale / 4;
    long value = 0;
    for (int index = 0; index < whole; index++) {
      value = value * BASE + (index < count ? Wire.getShort(data, at + HEADER + 2 * index) : 0);
    }
    int partial = scale % 4;
    value *= POWERS[partial];
    if (whole >= 0 && whole < count) {
      value += Wire.getShort(data, at + HEADER + 2 * whole) / POWERS[4 - partial];
    }
    return Wire.getShort(data, at + 4) == NEGATIVE ? -value : value;
  }

  static BigDecimal read(byte[] data, int at) {
    int count = Wire.getShort(data, at) & 0xFFFF;
    char[] digits = new char[1 + 4 * count];
    digits[0] = '0';
    for (int index = 0; index < 4 * count; index++) {
      int digit = Wire.getShort(data, at + HEADER + 2 * (index / 4));
      digits[1 + index] = (char) ('0' + digit / POWERS[3 - index % 4] % 10);
    }
    BigDecimal number =
        new BigDecimal(digits)
            .scaleByPowerOfTen(4 * (Wire.getShort(data, at + 2) + 1 - count))
            .setScale(Wire.getShort(data, at + 6), RoundingMode.UNNECESSARY);
    return Wire.getShort(data, at + 4) == NEGATIVE ? number.negate() : number;
  }
}
