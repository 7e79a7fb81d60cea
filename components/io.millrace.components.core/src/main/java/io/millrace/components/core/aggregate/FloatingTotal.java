package io.millrace.components.core.aggregate;

import io.millrace.api.data.Batch;
import io.millrace.api.data.LongVector;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A total of floats or doubles. The sum is kept as three doubles, each of which takes the rounding
 * errors of the one before (Knuth's two-sum), so nothing is lost.
 */
final class FloatingTotal extends Total {
  private static final int WIDTH = 5;
  private static final int NOT_FINITE = 1;
  private static final int FIRST_PART = 2;

  /**
   * Between these, neither a square with its error nor a sum of squares leaves a double's range.
   */
  private static final double SMALLEST = 1e-130;

  private static final double LARGEST = 1e130;

  FloatingTotal(int column, boolean squares) {
    super(WIDTH, column, squares);
  }

  @Override
  void add(int[] groups, Batch rows, long position) {
    LongVector values = (LongVector) rows.column(column);
    for (int row = 0; row < groups.length; row++) {
      if (!values.isNull(row)) {
        cells[groups[row] * WIDTH]++;
        addValue(groups[row], values.getDouble(row));
      }
    }
  }

  private void addValue(int group, double value) {
    double size = Math.abs(value);
    if (size <= LARGEST && !squares) {
      addExactly(group, value);
    } else if (size <= LARGEST && size >= SMALLEST) {
      double square = value * value;
      addExactly(group, square);
      addExactly(group, Math.fma(value, value, -square));
    } else if (!Double.isFinite(value)) {
      addNotFinite(group, value);
    } else if (value != 0) {
      addToRemainder(group, new BigDecimal(value).pow(squares ? 2 : 1));
    }
  }

  private void addExactly(int group, double value) {
    double rest = value;
    for (int cell = FIRST_PART; cell < WIDTH && rest != 0; cell++) {
      double before = part(group, cell);
      double sum = before + rest;
      double taken = sum - before;
      rest = (before - (sum - taken)) + (rest - taken);
      cells[group * WIDTH + cell] = Double.doubleToRawLongBits(sum);
    }
    if (rest != 0) {
      addToRemainder(group, new BigDecimal(rest));
    }
  }

  private void addNotFinite(int group, double value) {
    cells[group * WIDTH + NOT_FINITE] = Double.doubleToLongBits(notFinite(group) + value);
  }

  @Override
  void merge(int group, long[] otherCells, @Nullable Object otherObject) {
    cells[group * WIDTH] += otherCells[0];
    addNotFinite(group, Double.longBitsToDouble(otherCells[NOT_FINITE]));
    for (int cell = FIRST_PART; cell < WIDTH; cell++) {
      addExactly(group, Double.longBitsToDouble(otherCells[cell]));
    }
    if (otherObject instanceof BigDecimal remainder) {
      addToRemainder(group, remainder);
    }
  }

  @Override
  long count(int group) {
    return cells[group * WIDTH];
  }

  @Override
  BigDecimal exact(int group) {
    BigDecimal sum = BigDecimal.ZERO;
    for (int cell = FIRST_PART; cell < WIDTH; cell++) {
      sum = sum.add(new BigDecimal(part(group, cell)));
    }
    return plusRemainder(group, sum);
  }

  @Override
  double nearest(int group) {
    // One addition rounds correctly by itself.
    return part(group, WIDTH - 1) == 0 && object(group) == null
        ? part(group, FIRST_PART) + part(group, FIRST_PART + 1)
        : exact(group).doubleValue();
  }

  @Override
  double notFinite(int group) {
    return part(group, NOT_FINITE);
  }

  private double part(int group, int cell) {
    return Double.longBitsToDouble(cells[group * WIDTH + cell]);
  }
}
