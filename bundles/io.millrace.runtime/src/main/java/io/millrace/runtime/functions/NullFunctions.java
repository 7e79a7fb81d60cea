package io.millrace.runtime.functions;

import io.millrace.api.JobException;
import io.millrace.api.Pure;
import io.millrace.api.data.ValueException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Functions that test, choose and compare values of any type. */
@Pure
public final class NullFunctions {

  private NullFunctions() {}

  @Described(of = "value", help = "Whether the value is null.", example = "null", gives = "true")
  public static boolean isNull(@Nullable Object value) {
    return value == null;
  }

  @SafeVarargs
  @Described(
      of = "values...",
      help = "The first value that is not null.",
      example = "null, \"b\", \"c\"",
      gives = "b")
  public static <T> @Nullable T coalesce(@Nullable T... values) {
    for (T value : values) {
      if (value != null) {
        return value;
      }
    }
    return null;
  }

  @Described(
      of = "value, unwanted",
      help = "Null if the value is the same as the unwanted one, and otherwise the value.",
      example = "\"n/a\", \"n/a\"",
      gives = "null")
  public static <T> @Nullable T nullIf(@Nullable T value, @Nullable Object unwanted) {
    return same(value, unwanted) ? null : value;
  }

  @Described(
      of = "a, b",
      help =
          "Whether both are null or equal. Numbers are compared by value, whatever their type and scale.",
      example = "2, new BigDecimal(\"2.00\")",
      gives = "true")
  public static boolean same(@Nullable Object a, @Nullable Object b) {
    return (a instanceof Number one && b instanceof Number other)
        ? NumberFunctions.compare(one, other) == 0
        : Objects.deepEquals(a, b);
  }

  @Described(
      of = "value, choices...",
      help = "Whether the value is the same as one of the choices.",
      example = "\"B\", \"A\", \"B\"",
      gives = "true")
  public static boolean in(@Nullable Object value, @Nullable Object... choices) {
    for (Object choice : choices) {
      if (same(value, choice)) {
        return true;
      }
    }
    return false;
  }

  @Described(
      of = "value, low, high",
      help = "Whether the value is from low to high, both included.",
      example = "5L, 1, 5.0",
      gives = "true")
  public static <T> boolean between(@Nullable T value, @Nullable T low, @Nullable T high) {
    return value != null
        && low != null
        && high != null
        && compare(value, low) >= 0
        && compare(value, high) <= 0;
  }

  @SafeVarargs
  @Described(
      of = "values...",
      help = "The greatest of the values that are not null.",
      example = "3, null, 7",
      gives = "7")
  public static <T> @Nullable T greatest(@Nullable T... values) {
    T found = null;
    for (T value : values) {
      found = further(found, value, 1);
    }
    return found;
  }

  @SafeVarargs
  @Described(
      of = "values...",
      help = "The least of the values that are not null.",
      example = "\"pear\", null, \"fig\"",
      gives = "fig")
  public static <T> @Nullable T least(@Nullable T... values) {
    T found = null;
    for (T value : values) {
      found = further(found, value, -1);
    }
    return found;
  }

  private static <T> @Nullable T further(@Nullable T found, @Nullable T value, int sign) {
    return (value != null && (found == null || Integer.signum(compare(value, found)) == sign))
        ? value
        : found;
  }

  @SuppressWarnings("unchecked") // Two values of one class that has an order.
  private static int compare(Object a, Object b) {
    if (a instanceof Number one && b instanceof Number other) {
      return NumberFunctions.compare(one, other);
    }
    if (a instanceof Comparable && (a.getClass().isInstance(b) || b.getClass().isInstance(a))) {
      return ((Comparable<Object>) a).compareTo(b);
    }
    throw new JobException(
        ValueException.quote(a) + " cannot be compared with " + ValueException.quote(b));
  }
}
