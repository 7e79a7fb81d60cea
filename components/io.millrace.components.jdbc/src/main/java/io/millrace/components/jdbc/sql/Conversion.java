package io.millrace.components.jdbc.sql;

import io.millrace.api.data.BytesVector;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Values;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import io.millrace.support.text.ValueText;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Moves values between a flow's types and a table's, exactly or not at all. */
public final class Conversion {
  private Conversion() {}

  /** Returns the values in another type. A row that does not fit is noted, and holds anything. */
  public static Vector convert(Vector vector, DataType type, String column, Faults faults) {
    if (vector.type().equals(type)) {
      return vector;
    }
    Vector relabelled = relabel(vector, type);
    if (relabelled != null) {
      return relabelled;
    }
    VectorBuilder converted = VectorBuilder.of(type, vector.size());
    for (int row = 0; row < vector.size(); row++) {
      Object value = vector.get(row);
      try {
        converted.add(value == null ? null : convert(value, type));
      } catch (ValueException e) {
        faults.add(row, column, e);
        converted.addNull();
      }
    }
    return converted.build();
  }

  /**
   * Returns a Java value in another type. Text is read and written in its ISO form, booleans are 0
   * and 1, and an instant's timestamp is that of UTC.
   *
   * @throws ValueException if it does not fit exactly
   */
  public static Object convert(Object value, DataType type) {
    Kind kind = type.kind();
    if (value instanceof String text && kind != Kind.BYTES) {
      return ValueText.parse(type, text);
    }
    if (kind == Kind.STRING) {
      return Values.fit(type, ValueText.format(value));
    }
    if (value instanceof Boolean flag && kind.isNumber()) {
      return Values.fit(type, flag ? 1 : 0);
    }
    if (value instanceof Number && kind == Kind.BOOLEAN) {
      long number = (Long) Values.fit(DataType.LONG, value);
      if (number != 0 && number != 1) {
        throw ValueException.doesNotFit(value, type);
      }
      return number == 1;
    }
    if (value instanceof Instant instant && (kind == Kind.TIMESTAMP || kind == Kind.DATE)) {
      return Values.fit(type, inUtc(instant, type));
    }
    if (kind == Kind.INSTANT && (value instanceof LocalDateTime || value instanceof LocalDate)) {
      return ((LocalDateTime) Values.fit(DataType.TIMESTAMP, value)).toInstant(ZoneOffset.UTC);
    }
    return Values.fit(type, value);
  }

  private static LocalDateTime inUtc(Instant instant, DataType type) {
    try {
      return LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
    } catch (DateTimeException e) {
      throw ValueException.doesNotFit(instant, type);
    }
  }

  /** Shares the vector's arrays where both types store values alike and all surely fit. */
  private static @Nullable Vector relabel(Vector vector, DataType type) {
    DataType from = vector.type();
    if (vector instanceof BytesVector text
        && from.kind() == type.kind()
        && (type.size() == 0 || allWithin(text, type.size()))) {
      return new BytesVector(
          type, text.size(), text.nulls(), text.data(), text.starts(), text.lengths());
    }
    if (vector instanceof LongVector numbers
        && isScaledLong(from)
        && isScaledLong(type)
        && from.scale() == type.scale()
        && allWithin(numbers, largest(type))) {
      return new LongVector(type, numbers.size(), numbers.nulls(), numbers.values());
    }
    return null;
  }

  private static boolean allWithin(BytesVector text, int longest) {
    for (int row = 0; row < text.size(); row++) {
      if (text.lengths()[row] > longest && !text.isNull(row)) {
        int characters = 0;
        int end = text.starts()[row] + text.lengths()[row];
        for (int at = text.starts()[row]; at < end; at++) {
          characters += (text.data()[at] & 0xC0) == 0x80 ? 0 : 1;
        }
        if (characters > longest) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean isScaledLong(DataType type) {
    return type.kind().isInteger()
        || (type.kind() == Kind.DECIMAL && type.storage() == DataType.Storage.LONG);
  }

  private static long largest(DataType type) {
    return switch (type.kind()) {
      case SHORT -> Short.MAX_VALUE;
      case INT -> Integer.MAX_VALUE;
      case DECIMAL -> BigInteger.TEN.pow(type.size()).longValueExact() - 1;
      default -> Long.MAX_VALUE;
    };
  }

  private static boolean allWithin(LongVector numbers, long largest) {
    long[] values = numbers.values();
    for (int row = 0; row < numbers.size(); row++) {
      if ((values[row] > largest || values[row] < -largest) && !numbers.isNull(row)) {
        return false;
      }
    }
    return true;
  }
}
