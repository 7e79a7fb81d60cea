package io.millrace.support.text;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.ValueException;
import io.millrace.api.settings.Secret;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;

/** Reads a setting's lone value from its text: when a job is checked, and after macros expand. */
public final class SettingText {
  private SettingText() {}

  /**
   * Reads a String, Boolean, Integer, Long, Double, enum, Charset, DataType or Secret.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static <T> T parse(Class<T> type, String text) {
    try {
      return type.cast(read(type, text));
    } catch (ValueException e) {
      throw new IllegalArgumentException(
          type == Boolean.class ? "'" + text + "' is neither true nor false" : e.getMessage(), e);
    }
  }

  /** Returns the number if it lies within a setting's bounds. */
  public static <T extends Number> T within(T number, long min, long max) {
    if (number.doubleValue() < (double) min || number.doubleValue() > (double) max) {
      String bounds =
          max == Long.MAX_VALUE
              ? "at least " + min
              : min == Long.MIN_VALUE ? "at most " + max : "from " + min + " to " + max;
      throw new IllegalArgumentException(number + " is out of range; it must be " + bounds);
    }
    return number;
  }

  private static Object read(Class<?> type, String text) {
    if (type == String.class) {
      return text;
    }
    if (type == Secret.class) {
      return new Secret(text);
    }
    if (type == DataType.class) {
      return DataType.parse(text);
    }
    if (type == Charset.class) {
      return charset(text.strip());
    }
    if (type.isEnum()) {
      return constant(type, text);
    }
    for (Kind kind : Kind.values()) {
      if (kind.javaClass() == type) {
        return ValueText.parse(DataType.of(kind), text);
      }
    }
    throw new IllegalStateException("a setting cannot be a " + type.getName());
  }

  private static Charset charset(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "'"
              + name
              + "' is not an encoding; common ones are UTF-8, windows-1252, ISO-8859-1 and UTF-16",
          e);
    }
  }

  private static Object constant(Class<?> type, String text) {
    List<String> names = new ArrayList<>();
    for (Object constant : type.getEnumConstants()) {
      String name = Names.of((Enum<?>) constant);
      if (Names.fold(name).equals(Names.fold(text))) {
        return constant;
      }
      names.add(name);
    }
    throw new IllegalArgumentException(
        "'" + text + "' is not one of the choices" + Names.hint(text, names));
  }
}
