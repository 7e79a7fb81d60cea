package io.millrace.components.ojai;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Values;
import io.millrace.support.text.ValueText;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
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

  /** Reads a string as the date or time that its column holds. */
  static @Nullable Object asColumn(@Nullable Object value, DataType type, boolean asText) {
    if (value == null || value instanceof Map || !type.kind().isTemporal()) {
      return tagged(value);
    }
    Object time =
        value instanceof String text ? ValueText.parse(type, text) : Values.fit(type, value);
    return asText ? ValueText.format(time) : tagged(time);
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
    } else if (value instanceof byte[]) {
      return Map.of("$binary", ValueText.format(value));
    }
    return mapParts(value, QueryValues::tagged);
  }
}
