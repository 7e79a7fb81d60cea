package io.millrace.support.text;

import io.millrace.api.data.DataType;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Values;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Base64;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** The one text form of each type: ISO dates, plain decimals, Base64 bytes and JSON documents. */
public final class ValueText {
  private static final int LONGEST_NUMBER = Values.MAX_DECIMAL_DIGITS;
  private static final int DATE_LENGTH = "2026-01-31".length();

  private ValueText() {}

  /**
   * Reads a value. Space around anything but a string is ignored.
   *
   * @throws ValueException if the text is not of the type, or does not fit it exactly
   */
  public static Object parse(DataType type, String text) {
    String bare = text.strip();
    try {
      return switch (type.kind()) {
        case STRING, OBJECT -> Values.fit(type, text);
        case BOOLEAN -> parseBoolean(bare);
        case SHORT, INT, LONG, DECIMAL -> Values.fit(type, parseNumber(bare));
        case FLOAT, DOUBLE -> parseFloatingPoint(type, bare);
        case DATE -> LocalDate.parse(bare);
        case TIME -> LocalTime.parse(bare);
        case TIMESTAMP ->
            bare.length() == DATE_LENGTH
                ? LocalDate.parse(bare).atStartOfDay()
                : LocalDateTime.parse(withT(bare));
        case INSTANT -> OffsetDateTime.parse(withT(bare)).toInstant();
        case UUID -> parseUuid(bare);
        case BYTES -> Base64.getDecoder().decode(bare);
        case DOCUMENT -> Values.fit(type, Objects.requireNonNullElse(Json.parse(bare), bare));
      };
    } catch (IllegalArgumentException | DateTimeException e) {
      throw ValueException.invalid(text, type);
    }
  }

  /** Reads a date or time in a {@link #pattern}. An instant's pattern must hold an offset. */
  public static Object parse(DataType type, String text, DateTimeFormatter pattern) {
    try {
      TemporalAccessor parsed = pattern.parse(text.strip());
      boolean hasTime = parsed.isSupported(ChronoField.NANO_OF_DAY);
      if (!hasTime
          && (parsed.isSupported(ChronoField.HOUR_OF_AMPM)
              || parsed.isSupported(ChronoField.MINUTE_OF_HOUR))) {
        throw new ValueException(
            ValueException.INVALID,
            ValueException.quote(text)
                + " gives no whole time of day; the pattern needs HH, or hh with a");
      }
      return switch (type.kind()) {
        case DATE, TIMESTAMP ->
            Values.fit(type, hasTime ? LocalDateTime.from(parsed) : LocalDate.from(parsed));
        case TIME -> LocalTime.from(parsed);
        case INSTANT -> Instant.from(parsed);
        default -> throw new IllegalArgumentException(type + " has no pattern");
      };
    } catch (DateTimeException e) {
      throw ValueException.invalid(text, type);
    }
  }

  /**
   * Compiles a column's {@code pattern}: strict, in English, in any letter case.
   *
   * @throws IllegalArgumentException if it is no pattern
   */
  public static DateTimeFormatter pattern(String pattern) {
    // A strict yyyy needs an era, which nobody writes.
    return new DateTimeFormatterBuilder()
        .parseCaseInsensitive()
        .appendPattern(pattern)
        .parseDefaulting(ChronoField.ERA, 1)
        .toFormatter(Locale.ENGLISH)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  /** Writes a Java value so that {@link #parse} gives it back. */
  public static String format(Object value) {
    // The usual classes come first, since the JVM is slow to find that a value is no Map.
    if (value instanceof String || value instanceof Integer || value instanceof Long) {
      return value.toString();
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    if (value instanceof Double real) {
      // What Java prints since version 19, and several times as fast as 17.
      return com.fasterxml.jackson.core.io.NumberOutput.toString(real, true);
    }
    if (value instanceof LocalDateTime time) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
    }
    if (value instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }
    if (value instanceof byte[] bytes) {
      return Base64.getEncoder().encodeToString(bytes);
    }
    return value instanceof Map<?, ?> || value instanceof Collection<?>
        ? Json.format(value)
        : value.toString();
  }

  private static Boolean parseBoolean(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "1" -> true;
      case "false", "f", "no", "n", "0" -> false;
      default -> throw new IllegalArgumentException();
    };
  }

  private static BigDecimal parseNumber(String text) {
    if (text.length() > LONGEST_NUMBER) {
      throw new IllegalArgumentException();
    }
    return new BigDecimal(text);
  }

  private static Object parseFloatingPoint(DataType type, String text) {
    Double special =
        switch (text.toLowerCase(Locale.ROOT)) {
          case "nan" -> Double.NaN;
          case "infinity", "+infinity", "inf" -> Double.POSITIVE_INFINITY;
          case "-infinity", "-inf" -> Double.NEGATIVE_INFINITY;
          default -> null;
        };
    if (special != null) {
      return Values.fit(type, special);
    }
    BigDecimal number = parseNumber(text);
    return Values.fit(
        type, number.signum() == 0 && text.startsWith("-") ? (Object) (-0.0) : number);
  }

  private static UUID parseUuid(String text) {
    UUID uuid = UUID.fromString(text);
    // fromString pads short groups and wraps long ones.
    if (!uuid.toString().equalsIgnoreCase(text)) {
      throw new IllegalArgumentException();
    }
    return uuid;
  }

  /** Databases and spreadsheets put a space where ISO has a T. */
  private static String withT(String text) {
    return text.indexOf(' ') == DATE_LENGTH
        ? text.substring(0, DATE_LENGTH) + 'T' + text.substring(DATE_LENGTH + 1)
        : text;
  }
}
