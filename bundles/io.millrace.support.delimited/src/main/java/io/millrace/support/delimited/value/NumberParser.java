package io.millrace.support.delimited.value;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.ValueException;
import io.millrace.support.text.ValueText;

/** Reads integers, decimals and floating-point numbers in one {@link NumberStyle}. */
final class NumberParser extends FieldParser {

  private final NumberStyle style;
  private final int point;
  private final int scale;
  private final boolean floating;

  /** The largest stored value, or -1 where values are not stored as scaled longs. */
  private final long largest;

  NumberParser(DataType type, NumberStyle style) {
    super(type);
    this.style = style;
    point = style.decimalSeparator() == 0 ? Integer.MAX_VALUE : style.decimalSeparator();
    scale = type.scale();
    floating = type.kind().isFloatingPoint();
    largest =
        switch (type.kind()) {
          case SHORT -> Short.MAX_VALUE;
          case INT -> Integer.MAX_VALUE;
          case LONG -> Long.MAX_VALUE;
          case DECIMAL ->
              type.storage() == DataType.Storage.LONG ? Digits.powerOfTen(type.size()) - 1 : -1;
          default -> -1;
        };
  }

  @Override
  public Object parse(String text) {
    String plain = style.toPlain(text.strip());
    if (plain == null) {
      throw ValueException.invalid(text, type);
    }
    try {
      return ValueText.parse(type, plain);
    } catch (ValueException e) {
      throw e.code().equals(ValueException.INVALID) ? ValueException.invalid(text, type) : e;
    }
  }

  @Override
  public long quick(byte[] data, int start, int length) {
    int sign = data[start] == '-' ? 1 : 0;
    int first = start + sign;
    int size = length - sign;
    if (floating) {
      double value =
          FloatingParser.parse(data, first, first + size, point, type.kind() == Kind.FLOAT);
      return Double.isNaN(value) ? UNUSUAL : Double.doubleToRawLongBits(sign == 1 ? -value : value);
    }
    if (size == 0 || size > Digits.MOST) {
      return UNUSUAL;
    }
    long value = scale == 0 ? Digits.parse(data, first, size) : scaled(data, first, size);
    if (value < 0 || value > largest) {
      return UNUSUAL;
    }
    return (value ^ -sign) + sign;
  }

  /** Unsigned integers, and short decimals with all their places, need no call. */
  @Override
  boolean quickAll(FieldTable table, int field, long[] values) {
    if (largest < 0 || scale > Long.BYTES - 2) {
      return super.quickAll(table, field, values);
    }
    byte[] data = table.data();
    int[] cells = table.cells();
    int stride = 2 * table.width();
    boolean complete = true;
    for (int row = 0, cell = 2 * field; row < values.length; row++, cell += stride) {
      int start = cells[cell];
      int length = cells[cell + 1];
      long value = -1;
      if (length > 0 && length <= Digits.MOST) {
        value = scale == 0 ? Digits.parse(data, start, length) : inOneWord(data, start, length);
      }
      if (value < 0 || value > largest) {
        value = length > 0 ? quick(data, start, length) : UNUSUAL;
        complete &= value != UNUSUAL;
      }
      values[row] = value;
    }
    return complete;
  }

  private long inOneWord(byte[] data, int start, int length) {
    if (length > Long.BYTES || length < scale + 2 || start + Long.BYTES > data.length) {
      return -1;
    }
    long word = (Words.get(data, start) ^ Digits.ZEROS) << (Long.SIZE - 8 * length);
    int pointBit = Long.SIZE - 8 * (scale + 1);
    if (((word >>> pointBit) & 0xFF) != (point ^ '0')) {
      return -1;
    }
    // The whole digits move up into the point's place.
    long fraction = -1L << (pointBit + 8);
    return Digits.value((word & fraction) | ((word << 8) & ~fraction));
  }

  /** Returns the digits as a number at the column's scale, or a negative number. */
  private long scaled(byte[] data, int start, int length) {
    int whole = length - scale - 1;
    if (whole <= 0 || data[start + whole] != point) {
      whole = wholeDigits(data, start, length);
    }
    int fraction = Math.max(0, length - whole - 1);
    if (whole == 0 || fraction > scale || whole + scale > Digits.MOST) {
      return -1;
    }
    return withoutPoint(data, start, whole, fraction) * Digits.powerOfTen(scale - fraction);
  }

  private int wholeDigits(byte[] data, int start, int length) {
    int whole = 0;
    while (whole < length && data[start + whole] != point) {
      whole++;
    }
    return whole;
  }

  private static long withoutPoint(byte[] data, int start, int whole, int fraction) {
    long before = Digits.parse(data, start, whole);
    long after = fraction == 0 ? 0 : Digits.parse(data, start + whole + 1, fraction);
    return (before | after) < 0 ? -1 : before * Digits.powerOfTen(fraction) + after;
  }
}
