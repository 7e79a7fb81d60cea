package io.millrace.api.data;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.UUID;

/** Fits Java values to column types, exactly or not at all. */
public final class Values {
  /** The most digits that a decimal without a precision may have on either side of its point. */
  public static final int MAX_DECIMAL_DIGITS = 200_000;

  /** So many digits tell any two values apart. */
  private static final int FLOAT_DIGITS = 9;

  private static final int DOUBLE_DIGITS = 17;

  /** With up to seven digits before them, these make the 15 that every double keeps. */
  private static final int PLACES = 8;

  private static final double PLACES_UNIT = 1e8;

  private Values() {}

  /**
   * Returns the value as an instance of the type's {@link Kind#javaClass()}. Text is not parsed.
   *
   * @throws ValueException if the value is of another kind, or would be rounded, cut or wrapped
   */
  public static Object fit(DataType type, Object value) {
    return switch (type.kind()) {
      case STRING -> string(type, value);
      case SHORT -> (Object) (short) integer(type, value);
      case INT -> (Object) (int) integer(type, value);
      case LONG -> (Object) integer(type, value);
      case FLOAT -> (Object) (float) floatingPoint(type, value);
      case DOUBLE -> (Object) floatingPoint(type, value);
      case DECIMAL -> decimal(type, value);
      case DATE -> value instanceof LocalDateTime time ? date(type, time) : as(type, value);
      case TIMESTAMP -> value instanceof LocalDate date ? date.atStartOfDay() : as(type, value);
      case INSTANT -> instant(type, value);
      case BOOLEAN, TIME, UUID, BYTES, DOCUMENT, OBJECT -> as(type, value);
    };
  }

  private static Object as(DataType type, Object value) {
    if (!type.kind().javaClass().isInstance(value)) {
      throw ValueException.invalid(value, type);
    }
    return value;
  }

  private static String string(DataType type, Object value) {
    if (!(value instanceof CharSequence || value instanceof Character)) {
      throw ValueException.invalid(value, type);
    }
    String text = value.toString();
    int codePoints = 0;
    for (int i = 0; i < text.length(); i++, codePoints++) {
      if (Character.isSurrogate(text.charAt(i))) {
        if (!Character.isSupplementaryCodePoint(text.codePointAt(i))) {
          throw new ValueException(
              ValueException.INVALID, "the text holds half of a surrogate pair at index " + i);
        }
        i++;
      }
    }
    if (type.size() > 0 && codePoints > type.size()) {
      throw ValueException.doesNotFit(text, type);
    }
    return text;
  }

  static long integer(DataType type, Object value) {
    long whole;
    if (value instanceof Integer
        || value instanceof Long
        || value instanceof Short
        || value instanceof Byte) {
      whole = ((Number) value).longValue();
    } else {
      try {
        whole = exact(type, value).longValueExact();
      } catch (ArithmeticException e) {
        throw ValueException.doesNotFit(value, type);
      }
    }
    if ((type.kind() == Kind.INT && whole != (int) whole)
        || (type.kind() == Kind.SHORT && whole != (short) whole)) {
      throw ValueException.doesNotFit(whole, type);
    }
    return whole;
  }

  /** A number fits when it is the nearest binary value's exact value, or how that value prints. */
  static double floatingPoint(DataType type, Object value) {
    boolean single = type.kind() == Kind.FLOAT;
    if (value instanceof Float
        || (value instanceof Double wide && (!single || !Double.isFinite(wide) || wide == 0))) {
      return ((Number) value).doubleValue();
    }
    BigDecimal exact = exact(type, value);
    double nearest = single ? ((Number) value).floatValue() : ((Number) value).doubleValue();
    if (Double.isFinite(nearest)) {
      BigDecimal binary = new BigDecimal(nearest);
      int digits = exact.stripTrailingZeros().precision();
      // A power of two has more room above it than below, so its shortest text may be rounded up.
      boolean powerOfTwo = Math.abs(nearest) == Math.scalb(1.0, Math.getExponent(nearest));
      if (binary.round(new MathContext(digits, RoundingMode.HALF_EVEN)).compareTo(exact) == 0
          || (powerOfTwo
              && digits < (single ? FLOAT_DIGITS : DOUBLE_DIGITS)
              && binary.round(new MathContext(digits, RoundingMode.UP)).compareTo(exact) == 0)
          || new BigDecimal(single ? Float.toString((float) nearest) : Double.toString(nearest))
                  .compareTo(exact)
              == 0) {
        return nearest;
      }
    }
    throw ValueException.doesNotFit(value, type);
  }

  static BigDecimal decimal(DataType type, Object value) {
    BigDecimal number = exact(type, value);
    if (number.scale() == type.scale() && number.precision() <= type.size()) {
      return number;
    }
    long wholeDigits = number.signum() == 0 ? 0 : (long) number.precision() - number.scale();
    // Checked first, since scaling 1e999999999 would take minutes.
    int mostWholeDigits = type.size() == 0 ? MAX_DECIMAL_DIGITS : type.size() - type.scale();
    if (wholeDigits > mostWholeDigits || number.scale() > MAX_DECIMAL_DIGITS) {
      throw ValueException.doesNotFit(number, type);
    }
    if (type.size() == 0) {
      return number.scale() < 0 ? number.setScale(0, RoundingMode.UNNECESSARY) : number;
    }
    try {
      return number.setScale(type.scale(), RoundingMode.UNNECESSARY);
    } catch (ArithmeticException e) {
      throw ValueException.doesNotFit(number, type);
    }
  }

  private static BigDecimal exact(DataType type, Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal;
    }
    if (value instanceof BigInteger whole) {
      return new BigDecimal(whole);
    }
    if (value instanceof Double || value instanceof Float) {
      double number = ((Number) value).doubleValue();
      if (!Double.isFinite(number)) {
        throw ValueException.doesNotFit(value, type);
      }
      // Past 2^53 the printed form of a whole number drops digits.
      return type.kind().isInteger() ? new BigDecimal(number) : asPrinted((Number) value);
    }
    if (value instanceof Integer
        || value instanceof Long
        || value instanceof Short
        || value instanceof Byte) {
      return BigDecimal.valueOf(((Number) value).longValue());
    }
    throw ValueException.invalid(value, type);
  }

  /** Rates and prices have few places, and finding those is far quicker than printing them. */
  private static BigDecimal asPrinted(Number value) {
    double number = value.doubleValue();
    long units = Math.round(number * PLACES_UNIT);
    boolean plain = Math.abs(number) >= 1e-3 && Math.abs(number) < 1e7;
    if (!plain || value instanceof Float || units / PLACES_UNIT != number) {
      return new BigDecimal(value.toString());
    }
    int scale = PLACES;
    for (; scale > 1 && units % 10 == 0; scale--) {
      units /= 10;
    }
    return BigDecimal.valueOf(units, scale);
  }

  private static LocalDate date(DataType type, LocalDateTime time) {
    if (!time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      throw ValueException.doesNotFit(time, type);
    }
    return time.toLocalDate();
  }

  private static Object instant(DataType type, Object value) {
    if (value instanceof OffsetDateTime time) {
      return time.toInstant();
    }
    return value instanceof ZonedDateTime time ? time.toInstant() : as(type, value);
  }
}
