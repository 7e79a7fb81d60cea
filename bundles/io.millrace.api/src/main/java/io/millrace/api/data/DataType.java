package io.millrace.api.data;

import java.io.Serializable;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A column's type.
 *
 * @param size a string's greatest length in code points or a decimal's precision; 0 for no limit
 * @param scale a decimal's digits after the point, when it has a precision
 */
public record DataType(Kind kind, int size, int scale) implements Serializable {
  public static final DataType STRING = of(Kind.STRING);
  public static final DataType BOOLEAN = of(Kind.BOOLEAN);
  public static final DataType SHORT = of(Kind.SHORT);
  public static final DataType INT = of(Kind.INT);
  public static final DataType LONG = of(Kind.LONG);
  public static final DataType FLOAT = of(Kind.FLOAT);
  public static final DataType DOUBLE = of(Kind.DOUBLE);
  public static final DataType DECIMAL = of(Kind.DECIMAL);
  public static final DataType DATE = of(Kind.DATE);
  public static final DataType TIME = of(Kind.TIME);
  public static final DataType TIMESTAMP = of(Kind.TIMESTAMP);
  public static final DataType INSTANT = of(Kind.INSTANT);
  public static final DataType UUID = of(Kind.UUID);
  public static final DataType BYTES = of(Kind.BYTES);
  public static final DataType DOCUMENT = of(Kind.DOCUMENT);
  public static final DataType OBJECT = of(Kind.OBJECT);

  /** The most digits of a decimal that is stored as a scaled long. */
  public static final int COMPACT_PRECISION = 18;

  public static final int MAX_PRECISION = 1000;

  /** Which {@link Vector} class holds a type. */
  public enum Storage {
    LONG,
    PAIR,
    BYTES,
    OBJECT
  }

  public static DataType of(Kind kind) {
    return new DataType(kind, 0, 0);
  }

  public static DataType string(int maxLength) {
    if (maxLength < 1) {
      throw new IllegalArgumentException("a string's length must be at least 1");
    }
    return new DataType(Kind.STRING, maxLength, 0);
  }

  public static DataType decimal(int precision, int scale) {
    if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
      throw new IllegalArgumentException(
          "decimal(p,s) needs a precision from 1 to "
              + MAX_PRECISION
              + " and a scale from 0 to the precision");
    }
    return new DataType(Kind.DECIMAL, precision, scale);
  }

  /**
   * Reads a type as a job file spells it, such as {@code decimal(10,2)}.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static DataType parse(String text) {
    int open = text.indexOf('(');
    Kind kind = kindNamed((open < 0 ? text : text.substring(0, open)).strip());
    if (open < 0) {
      return of(kind);
    }
    String rest = text.substring(open + 1).strip();
    if (rest.endsWith(")")) {
      String[] sizes = rest.substring(0, rest.length() - 1).split(",", -1);
      try {
        if (kind == Kind.STRING && sizes.length == 1) {
          return string(Integer.parseInt(sizes[0].strip()));
        }
        if (kind == Kind.DECIMAL && sizes.length <= 2) {
          return decimal(
              Integer.parseInt(sizes[0].strip()),
              sizes.length == 1 ? 0 : Integer.parseInt(sizes[1].strip()));
        }
      } catch (NumberFormatException e) {
        throw new IllegalArgumentException("the sizes in '" + text + "' must be whole numbers", e);
      }
    }
    throw new IllegalArgumentException(
        "'" + text + "' is not a type; those with a size are string(n) and decimal(p,s)");
  }

  private static Kind kindNamed(String name) {
    for (Kind kind : Kind.values()) {
      if (kind.name().equalsIgnoreCase(name)) {
        return kind;
      }
    }
    throw new IllegalArgumentException(
        "'" + name + "' is not a type; the types are " + Arrays.toString(Kind.values()));
  }

  public Storage storage() {
    return switch (kind) {
      case BOOLEAN, SHORT, INT, LONG, FLOAT, DOUBLE, DATE, TIME -> Storage.LONG;
      case DECIMAL -> size > 0 && size <= COMPACT_PRECISION ? Storage.LONG : Storage.OBJECT;
      case TIMESTAMP, INSTANT, UUID -> Storage.PAIR;
      case STRING, BYTES -> Storage.BYTES;
      case DOCUMENT, OBJECT -> Storage.OBJECT;
    };
  }

  /** Whether values of the other type can go into this one, each provided that it fits exactly. */
  public boolean accepts(DataType other) {
    return kind == other.kind
        || kind == Kind.OBJECT
        || other.kind == Kind.OBJECT
        || (kind.isNumber() && other.kind.isNumber())
        || (kind == Kind.TIMESTAMP && other.kind == Kind.DATE)
        || (kind == Kind.DATE && other.kind == Kind.TIMESTAMP);
  }

  // A record's own equals and hashCode link at run time, which a short job would feel.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DataType type
        && kind == type.kind
        && size == type.size
        && scale == type.scale;
  }

  @Override
  public int hashCode() {
    return (kind.ordinal() * 31 + size) * 31 + scale;
  }

  /** The spelling in a job file. */
  @Override
  public String toString() {
    if (size == 0) {
      return kind.toString();
    }
    return kind == Kind.DECIMAL ? "decimal(" + size + "," + scale + ")" : "string(" + size + ")";
  }
}
