package io.millrace.components.core.aggregate;

import io.millrace.api.data.DataType;
import java.math.BigDecimal;

/**
 * The exact sum of a column's values, or of their squares, and how many there were. Being exact, it
 * does not depend on their order. What its longs cannot hold goes to a decimal remainder.
 */
abstract class Total extends Accumulator {
  final int column;
  final boolean squares;

  Total(int width, int column, boolean squares) {
    super(width, DataType.DECIMAL);
    this.column = column;
    this.squares = squares;
  }

  static Total of(int column, DataType type, boolean squares) {
    return type.kind().isFloatingPoint()
        ? new FloatingTotal(column, squares)
        : new FixedTotal(column, type, squares);
  }

  abstract long count(int group);

  /** The sum of the finite values. */
  abstract BigDecimal exact(int group);

  /** The double nearest to {@link #exact}. */
  abstract double nearest(int group);

  /** The sum of the infinite values and NaNs, or 0 if there were none. */
  abstract double notFinite(int group);

  final void addToRemainder(int group, BigDecimal value) {
    setObject(group, plusRemainder(group, value));
  }

  final BigDecimal plusRemainder(int group, BigDecimal value) {
    return object(group) instanceof BigDecimal remainder ? remainder.add(value) : value;
  }
}
