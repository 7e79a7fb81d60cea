package io.millrace.runtime.resume;

import io.millrace.runtime.state.Secrets;
import io.millrace.support.text.UrlPasswords;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A Java value as text from which it comes back equal, and of the same class. */
final class SavedValue {
  /** A value that no file may or can hold. */
  static final class Unsavable extends Exception {
    Unsavable(String message) {
      super(message, null, false, false);
    }
  }

  private static final Set<Class<?>> PRINTABLE =
      Set.of(
          String.class,
          Boolean.class,
          Byte.class,
          Short.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class,
          BigDecimal.class,
          BigInteger.class,
          LocalDate.class,
          LocalTime.class,
          LocalDateTime.class,
          Instant.class,
          UUID.class);

  private SavedValue() {}

  /** Spells a value. A message calls it {@code name}. */
  static @Nullable String format(@Nullable Object value, String name, Secrets secrets)
      throws Unsavable {
    if (value == null) {
      return null;
    }
    Class<?> type = value.getClass();
    if (type == java.util.Date.class) {
      return "Date:" + ((java.util.Date) value).toInstant();
    }
    if (!PRINTABLE.contains(type)) {
      throw new Unsavable(name + " is a " + type.getSimpleName() + ", which cannot be saved");
    }
    if (mayHoldSecret(value.toString(), secrets)) {
      throw new Unsavable(name + " holds a secret, which is never saved");
    }
    return type.getSimpleName() + ":" + value;
  }

  /** Whether a text holds a known secret, or is a URL with credentials. */
  static boolean mayHoldSecret(String text, Secrets secrets) {
    return !secrets.mask(text).equals(text) || !UrlPasswords.findAll(text).isEmpty();
  }

  static @Nullable Object parse(@Nullable Object saved) {
    if (!(saved instanceof String spelt)) {
      return null;
    }
    String type = spelt.substring(0, spelt.indexOf(':'));
    String text = spelt.substring(type.length() + 1);
    return switch (type) {
      case "String" -> text;
      case "Boolean" -> Boolean.valueOf(text);
      case "Byte" -> Byte.valueOf(text);
      case "Short" -> Short.valueOf(text);
      case "Integer" -> Integer.valueOf(text);
      case "Long" -> Long.valueOf(text);
      case "Float" -> Float.valueOf(text);
      case "Double" -> Double.valueOf(text);
      case "BigDecimal" -> new BigDecimal(text);
      case "BigInteger" -> new BigInteger(text);
      case "LocalDate" -> LocalDate.parse(text);
      case "LocalTime" -> LocalTime.parse(text);
      case "LocalDateTime" -> LocalDateTime.parse(text);
      case "Instant" -> Instant.parse(text);
      case "UUID" -> UUID.fromString(text);
      case "Date" -> java.util.Date.from(Instant.parse(text));
      default -> throw new IllegalArgumentException("no value is of type " + type);
    };
  }
}
