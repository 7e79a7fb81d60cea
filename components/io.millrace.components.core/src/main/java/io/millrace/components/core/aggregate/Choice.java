package io.millrace.components.core.aggregate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.PairVector;
import io.millrace.api.data.Vector;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one of each group's values: the least, greatest, first or last. Of values that compare as
 * equal, such as 1.0 and 1.00, the earliest wins.
 */
final class Choice extends Accumulator {
  /**
   * The first cell is the chosen row's position plus one, negated if its value is null. The others
   * hold the value or, for bytes, how much of the group's array it takes.
   */
  private static final long NONE = 0;

  private final Measure.Function function;
  private final int column;
  private final DataType type;
  private final DataType.Storage storage;
  private final boolean includeNulls;
  private final boolean byValue;
  private final int width;

  Choice(Measure.Function function, int column, DataType type, boolean includeNulls) {
    super(widthOf(type), objectTypeOf(type));
    this.function = function;
    this.column = column;
    this.type = type;
    this.includeNulls = includeNulls;
    storage = type.storage();
    byValue = function == Measure.Function.MIN || function == Measure.Function.MAX;
    width = widthOf(type);
  }

  private static int widthOf(DataType type) {
    return switch (type.storage()) {
      case LONG, BYTES -> 2;
      case PAIR -> 3;
      case OBJECT -> 1;
    };
  }

  private static @Nullable DataType objectTypeOf(DataType type) {
    return switch (type.storage()) {
      case LONG, PAIR -> null;
      case BYTES -> DataType.BYTES;
      case OBJECT -> type;
    };
  }

  @Override
  void add(int[] groups, Batch rows, long position) {
    Vector values = rows.column(column);
    for (int row = 0; row < groups.length; row++) {
      int group = groups[row];
      boolean isNull = values.isNull(row);
      long place = position + row + 1;
      if (isNull && !includeNulls) {
        continue;
      }
      if (cells[group * width] == NONE
          || wins(group, place, byValue ? compare(values, row, group) : 0)) {
        cells[group * width] = isNull ? -place : place;
        if (!isNull) {
          keep(values, row, group);
        }
      }
    }
  }

  @Override
  void merge(int group, long[] otherCells, @Nullable Object otherObject) {
    if (otherCells[0] == NONE) {
      return;
    }
    if (cells[group * width] == NONE
        || wins(
            group,
            Math.abs(otherCells[0]),
            byValue ? compare(otherCells, otherObject, group) : 0)) {
      System.arraycopy(otherCells, 0, cells, group * width, width);
      if (otherObject != null) {
        setObject(group, otherObject);
      }
    }
  }

  private boolean wins(int group, long place, int comparison) {
    if (comparison != 0) {
      return (comparison < 0) == (function == Measure.Function.MIN);
    }
    return (place > Math.abs(cells[group * width])) == (function == Measure.Function.LAST);
  }

  private void keep(Vector values, int row, int group) {
    if (values instanceof LongVector longs) {
      cells[group * width + 1] = longs.values()[row];
    } else if (values instanceof PairVector pairs) {
      cells[group * width + 1] = pairs.highs()[row];
      cells[group * width + 2] = pairs.lows()[row];
    } else if (values instanceof BytesVector slices) {
      int length = slices.lengths()[row];
      byte[] kept = (byte[]) object(group);
      if (kept == null || kept.length < length) {
        kept = new byte[length];
        setObject(group, kept);
      }
      System.arraycopy(slices.data(), slices.starts()[row], kept, 0, length);
      cells[group * width + 1] = length;
    } else {
      setObject(group, values.get(row));
    }
  }

  private int compare(Vector values, int row, int group) {
    if (values instanceof LongVector longs) {
      return compareLong(longs.values()[row], group);
    }
    if (values instanceof PairVector pairs) {
      return comparePair(pairs.highs()[row], pairs.lows()[row], group);
    }
    if (values instanceof BytesVector slices) {
      return compareBytes(slices.data(), slices.starts()[row], slices.lengths()[row], group);
    }
    return compareDecimal(values.get(row), group);
  }

  private int compare(long[] otherCells, @Nullable Object otherObject, int group) {
    return switch (storage) {
      case LONG -> compareLong(otherCells[1], group);
      case PAIR -> comparePair(otherCells[1], otherCells[2], group);
      case BYTES ->
          compareBytes((byte[]) requireNonNull(otherObject), 0, (int) otherCells[1], group);
      case OBJECT -> compareDecimal(otherObject, group);
    };
  }

  private int compareLong(long value, int group) {
    long kept = cells[group * width + 1];
    return type.kind().isFloatingPoint()
        ? Double.compare(Double.longBitsToDouble(value), Double.longBitsToDouble(kept))
        : Long.compare(value, kept);
  }

  private int comparePair(long high, long low, int group) {
    long keptHigh = cells[group * width + 1];
    if (high == keptHigh) {
      return Long.compareUnsigned(low, cells[group * width + 2]);
    }
    return type.kind() == Kind.UUID
        ? Long.compareUnsigned(high, keptHigh)
        : Long.compare(high, keptHigh);
  }

  private int compareBytes(byte[] data, int start, int length, int group) {
    byte[] kept = (byte[]) requireNonNull(object(group));
    return Arrays.compareUnsigned(
        data, start, start + length, kept, 0, (int) cells[group * width + 1]);
  }

  private int compareDecimal(@Nullable Object value, int group) {
    return ((BigDecimal) requireNonNull(value))
        .compareTo((BigDecimal) requireNonNull(object(group)));
  }

  @Nullable Object result(int group) {
    int at = group * width;
    if (cells[at] <= NONE) {
      return null;
    }
    return switch (storage) {
      case LONG -> LongVector.toObject(type, cells[at + 1]);
      case PAIR ->
          new PairVector(type, 1, null, new long[] {cells[at + 1]}, new long[] {cells[at + 2]})
              .get(0);
      case BYTES -> {
        byte[] kept = Arrays.copyOf((byte[]) requireNonNull(object(group)), (int) cells[at + 1]);
        yield type.kind() == Kind.STRING ? new String(kept, UTF_8) : kept;
      }
      case OBJECT -> object(group);
    };
  }
}
