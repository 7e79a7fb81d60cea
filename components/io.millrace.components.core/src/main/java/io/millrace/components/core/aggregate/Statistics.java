package io.millrace.components.core.aggregate;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.ValueException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Turns exact totals into results of a column's type, rounding only at the end. */
final class Statistics {
  private Statistics() {}

  static @Nullable Object sum(Total total, int group, DataType type) {
    if (total.count(group) == 0) {
      return null;
    }
    if (total instanceof FixedTotal) {
      return total.exact(group);
    }
    if (total.notFinite(group) != 0) {
      return total.notFinite(group);
    }
    double sum = total.nearest(group);
    return Double.isFinite(sum) ? rounded(sum, type) : rounded(total.exact(group), type);
  }

  static @Nullable Object average(Total total, int group, DataType type) {
    long count = total.count(group);
    if (count == 0) {
      return null;
    }
    if (total.notFinite(group) != 0) {
      return total.notFinite(group);
    }
    if (type.kind().isFloatingPoint() || total instanceof FloatingTotal) {
      double sum = total.nearest(group);
      if (Double.isFinite(sum)) {
        return rounded(sum / count, type);
      }
    }
    BigDecimal sum = total.exact(group);
    if (hasScale(type)) {
      return sum.divide(BigDecimal.valueOf(count), type.scale(), RoundingMode.HALF_UP);
    }
    int digits = Math.max(MathContext.DECIMAL128.getPrecision(), sum.precision());
    return rounded(sum.divide(BigDecimal.valueOf(count), new MathContext(digits)), type);
  }

  /** The standard deviation of a sample. */
  static @Nullable Object deviation(Total values, Total squares, int group, DataType type) {
    if (values.count(group) < 2) {
      return null;
    }
    if (values.notFinite(group) != 0) {
      return Double.NaN;
    }
    BigDecimal count = BigDecimal.valueOf(values.count(group));
    BigDecimal spread = squares.exact(group).multiply(count).subtract(values.exact(group).pow(2));
    BigDecimal variance =
        spread.divide(count.multiply(count.subtract(BigDecimal.ONE)), MathContext.DECIMAL128);
    double nearest = variance.doubleValue();
    return spread.signum() == 0 || (Double.isFinite(nearest) && nearest >= Double.MIN_NORMAL)
        ? rounded(Math.sqrt(nearest), type)
        : rounded(variance.sqrt(MathContext.DECIMAL128), type);
  }

  private static Object rounded(double value, DataType type) {
    return type.kind() == Kind.DOUBLE || type.kind() == Kind.OBJECT
        ? (Object) value
        : rounded(BigDecimal.valueOf(value), type);
  }

  private static Object rounded(BigDecimal value, DataType type) {
    if (!type.kind().isFloatingPoint()) {
      return hasScale(type) ? value.setScale(type.scale(), RoundingMode.HALF_UP) : value;
    }
    double nearest = type.kind() == Kind.FLOAT ? value.floatValue() : value.doubleValue();
    if (!Double.isFinite(nearest)) {
      throw ValueException.doesNotFit(value.round(MathContext.DECIMAL64), type);
    }
    return type.kind() == Kind.FLOAT ? (Object) (float) nearest : (Object) nearest;
  }

  private static boolean hasScale(DataType type) {
    return type.kind().isInteger() || type.size() > 0;
  }
}
