package io.millrace.api.data;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/**
 * Values stored as one long each: integers as they are, booleans as 0 and 1, floats and doubles as
 * the bits of a double, decimals of up to 18 digits unscaled, dates as days since 1970-01-01, and
 * times as nanoseconds since midnight.
 */
public final class LongVector extends Vector {
  private final long[] values;

  public LongVector(DataType type, int size, boolean @Nullable [] nulls, long[] values) {
    super(type, size, nulls);
    this.values = values;
  }

  public long[] values() {
    return values;
  }

  public double getDouble(int row) {
    return Double.longBitsToDouble(values[row]);
  }

  @Override
  Object value(int row) {
    return toObject(type(), values[row]);
  }

  /** Returns the Java value that a stored long stands for. */
  public static Object toObject(DataType type, long stored) {
    return switch (type.kind()) {
      case BOOLEAN -> (Object) (stored != 0);
      case SHORT -> (Object) (short) stored;
      case INT -> (Object) (int) stored;
      case LONG -> (Object) stored;
      case FLOAT -> (Object) (float) Double.longBitsToDouble(stored);
      case DOUBLE -> (Object) Double.longBitsToDouble(stored);
      case DECIMAL -> BigDecimal.valueOf(stored, type.scale());
      case DATE -> LocalDate.ofEpochDay(stored);
      case TIME -> LocalTime.ofNanoOfDay(stored);
      default -> throw new IllegalArgumentException(type + " is not stored as a long");
    };
  }

  /**
   * Returns the long that stores a Java value.
   *
   * @throws ValueException if the value does not fit
   */
  public static long toStored(DataType type, Object value) {
    return switch (type.kind()) {
      case SHORT, INT, LONG -> Values.integer(type, value);
      case DECIMAL -> Values.decimal(type, value).scaleByPowerOfTen(type.scale()).longValue();
      case FLOAT, DOUBLE -> Double.doubleToLongBits(Values.floatingPoint(type, value));
      case BOOLEAN -> (Boolean) Values.fit(type, value) ? 1 : 0;
      case DATE -> ((LocalDate) Values.fit(type, value)).toEpochDay();
      case TIME -> ((LocalTime) Values.fit(type, value)).toNanoOfDay();
      default -> throw new IllegalArgumentException(type + " is not stored as a long");
    };
  }

  @Override
  public LongVector select(int[] rows, int count) {
    return new LongVector(type(), count, selectNulls(rows, count), gather(values, rows, count));
  }

  @Override
  public long bytes() {
    return 9L * size();
  }
}
