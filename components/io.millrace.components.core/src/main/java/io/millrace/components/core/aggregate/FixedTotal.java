package io.millrace.components.core.aggregate;

import io.millrace.api.data.Batch;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** A total of integers or decimals: a count, and a sum in units of the last digit. */
final class FixedTotal extends Total {
  private static final int WIDTH = 2;
  private static final int SUM = 1;

  private final int scale;

  FixedTotal(int column, DataType type, boolean squares) {
    super(WIDTH, column, squares);
    scale = squares ? 2 * type.scale() : type.scale();
  }

  @Override
  void add(int[] groups, Batch rows, long position) {
    Vector vector = rows.column(column);
    if (vector instanceof LongVector longs) {
      addLongs(groups, longs.values(), longs.nulls());
      return;
    }
    for (int row = 0; row < groups.length; row++) {
      if (vector.get(row) instanceof BigDecimal value) {
        cells[groups[row] * WIDTH]++;
        addToRemainder(groups[row], squares ? value.multiply(value) : value);
      }
    }
  }

  private void addLongs(int[] groups, long[] values, boolean @Nullable [] nulls) {
    for (int row = 0; row < groups.length; row++) {
      if (nulls == null || !nulls[row]) {
        int group = groups[row];
        long value = values[row];
        cells[group * WIDTH]++;
        if (!squares) {
          addUnits(group, value);
        } else if (value == (int) value) {
          addUnits(group, value * value);
        } else {
          addToRemainder(group, new BigDecimal(BigInteger.valueOf(value).pow(2), scale));
        }
      }
    }
  }

  private void addUnits(int group, long units) {
    long before = cells[group * WIDTH + SUM];
    long sum = before + units;
    if (((before ^ sum) & (units ^ sum)) < 0) {
      addToRemainder(group, BigDecimal.valueOf(before, scale));
      sum = units;
    }
    cells[group * WIDTH + SUM] = sum;
  }

  @Override
  void merge(int group, long[] otherCells, @Nullable Object otherObject) {
    cells[group * WIDTH] += otherCells[0];
    addUnits(group, otherCells[SUM]);
    if (otherObject instanceof BigDecimal remainder) {
      addToRemainder(group, remainder);
    }
  }

  @Override
  boolean addStored(int[] groups, DataType type, VectorBuilder.OfLongs target) {
    if (type.kind() != Kind.LONG || scale != 0 || anyHasRemainder(groups)) {
      return false;
    }
    for (int group : groups) {
      if (count(group) == 0) {
        target.addNull();
      } else {
        target.addStored(cells[group * WIDTH + SUM]);
      }
    }
    return true;
  }

  private boolean anyHasRemainder(int[] groups) {
    for (int group : groups) {
      if (object(group) != null) {
        return true;
      }
    }
    return false;
  }

  @Override
  long count(int group) {
    return cells[group * WIDTH];
  }

  @Override
  BigDecimal exact(int group) {
    return plusRemainder(group, BigDecimal.valueOf(cells[group * WIDTH + SUM], scale));
  }

  @Override
  double nearest(int group) {
    return exact(group).doubleValue();
  }

  @Override
  double notFinite(int group) {
    return 0;
  }
}
