package io.millrace.components.ojai;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Values;
import io.millrace.support.text.ValueText;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The values in a query, in the form that OJAI compares with what OjaiOutput stores. */
final class QueryValues {
  private static final String CONTEXT = "$context";
  private static final int NANOS_PER_MILLI = 1_000_000;
  private static final Set<String> TAGS =
      Set.of(
          CONTEXT,
          "$date",
          "$dateDay",
          "$time",
          "$interval",
          "$binary",
          "$decimal",
          "$numberByte",
          "$numberShort",
          "$numberInt",
          "$numberLong",
          "$numberFloat",
          "$numberDouble");

  private QueryValues() {}

  static boolean isTag(String key) {
    return TAGS.contains(key);
  }

  /** Puts in context values, which thus never become query text. */
  static @Nullable Object bind(@Nullable Object given, Function<String, @Nullable Object> context) {
    if (given instanceof Map<?, ?> fields
        && fields.size() == 1
        && fields.get(CONTEXT) instanceof String name) {
      return context.apply(name);
    }
    return mapParts(given, part -> bind(part, context));
  }

  private static @Nullable Object mapParts(
      @Nullable Object given, UnaryOperator<@Nullable Object> change) {
    if (given instanceof Map<?, ?> fields) {
      Map<Object, @Nullable Object> changed = new LinkedHashMap<>();
      fields.forEach((name, value) -> changed.put(name, change.apply(value)));
      return changed;
    }
    return given instanceof List<?> items ? items.stream().map(change).toList() : given;
  }

  /** A whole number is stored in an {@code _id} as text, where 10 is less than 9. */
  static @Nullable Object asId(@Nullable Object value, boolean equality) {
    if (value instanceof Number && !equality) {
      throw new IllegalArgumentException(
          "an _id is text, where \"10\" is less than \"9\"; put "
              + value
              + " in quotes to compare it so");
    }
    return value instanceof Number ? ValueText.format(value) : tagged(value);
  }

  /**
   * Gives a value the type of the column that it is compared with, since OJAI finds values of
   * different types neither equal, less nor greater.
   */
  static @Nullable Object typed(@Nullable Object value, Column column) {
    Kind kind = column.type().kind();
    if (value == null || value instanceof Map || kind == Kind.OBJECT || kind == Kind.DOCUMENT) {
      return value;
    }
    try {
      if (kind.isNumber()) {
        // Any number will do: 29.5 is a fair bound for an int.
        return value instanceof Number
            ? value
            : ValueText.parse(DataType.parse("decimal"), ValueText.format(value));
      }
      if (kind == Kind.STRING) {
        return ValueText.format(value);
      }
      return value instanceof String text
          ? ValueText.parse(column.type(), text)
          : Values.fit(column.type(), value);
    } catch (ValueException e) {
      throw e.in(column);
    }
  }

  /** The form that {@code textColumns} stores. */
  static @Nullable Object asText(@Nullable Object value) {
    if (value instanceof BigDecimal number) {
      return number.stripTrailingZeros().toPlainString();
    }
    return value == null || value instanceof Map ? tagged(value) : OjaiValues.text(value);
  }

  /**
   * The form that OJAI's own types hold. A time between two of OJAI's milliseconds equals none, and
   * as a bound it picks the same documents as the one above or below it.
   */
  static @Nullable Object asStored(@Nullable Object value, String operator) {
    if (!(value instanceof Temporal time) || !time.isSupported(ChronoField.NANO_OF_SECOND)) {
      return tagged(value);
    }
    int excess = time.get(ChronoField.NANO_OF_SECOND) % NANOS_PER_MILLI;
    return excess == 0 || operator.equals("$gt") || operator.equals("$le")
        ? tagged(time.minus(excess, ChronoUnit.NANOS))
        : asText(value);
  }

  /** Returns the operator under which {@link #asStored} can give a bound its OJAI type. */
  static String operatorFor(@Nullable Object bound, String operator) {
    if (bound instanceof Temporal time
        && time.isSupported(ChronoField.NANO_OF_SECOND)
        && time.get(ChronoField.NANO_OF_SECOND) % NANOS_PER_MILLI != 0) {
      return Map.of("$ge", "$gt", "$lt", "$le").getOrDefault(operator, operator);
    }
    return operator;
  }

  static @Nullable Object tagged(@Nullable Object value) {
    if (value instanceof LocalDate) {
      return Map.of("$dateDay", value);
    } else if (value instanceof LocalTime) {
      return Map.of("$time", value);
    } else if (value instanceof LocalDateTime time) {
      return Map.of("$date", time.toInstant(ZoneOffset.UTC));
    } else if (value instanceof Instant) {
      return Map.of("$date", value);
    } else if (value instanceof Long whole && whole != (long) (double) whole) {
      return Map.of("$numberLong", whole); // OJAI reads a plain number as a double.
    } else if (value instanceof byte[]) {
      return Map.of("$binary", ValueText.format(value));
    }
    return mapParts(value, QueryValues::tagged);
  }
}
