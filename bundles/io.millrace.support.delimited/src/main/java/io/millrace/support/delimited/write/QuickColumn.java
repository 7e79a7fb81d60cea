package io.millrace.support.delimited.write;

import io.millrace.api.data.BytesVector;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Vector;
import io.millrace.support.delimited.value.Numerals;
import org.jspecify.annotations.Nullable;

/**
 * One column of a batch, with a short cut for its usual values. It is one class with a switch, and
 * not one for each type, so that the loop over a row's fields compiles without calls.
 */
final class QuickColumn {
  /** Which short cut a column has. */
  enum Way {
    NONE,
    INTEGER,
    DECIMAL,
    DATE,
    TEXT
  }

  /** What {@link #write} returns for a value that has no short cut. */
  static final int UNUSUAL = -1;

  private static final long[] NO_LONGS = {};
  private static final int[] NO_INTS = {};
  private static final byte[] NO_BYTES = {};

  final Vector vector;

  private final Way way;
  private final FieldQuoter quoter;
  private final boolean @Nullable [] nulls;
  private final int scale;
  private final byte point;
  private long[] values = NO_LONGS;
  private byte[] data = NO_BYTES;
  private int[] starts = NO_INTS;
  private int[] lengths = NO_INTS;

  QuickColumn(Vector vector, Way way, FieldQuoter quoter, byte point) {
    this.vector = vector;
    this.way = way;
    this.quoter = quoter;
    this.point = point;
    nulls = vector.nulls();
    scale = vector.type().scale();
    if (vector instanceof LongVector longs) {
      values = longs.values();
    } else if (vector instanceof BytesVector text) {
      data = text.data();
      starts = text.starts();
      lengths = text.lengths();
    }
  }

  /**
   * Writes a field, and returns where it ends.
   *
   * @param limit where a text must end at the latest; there is room for any number
   */
  int write(int row, byte[] out, int at, int limit) {
    if (nulls != null && nulls[row]) {
      return quoter.nullIsEmpty() ? at : UNUSUAL;
    }
    if (way == Way.INTEGER) {
      return Numerals.integer(values[row], out, at);
    }
    if (way == Way.TEXT) {
      int length = lengths[row];
      return length <= limit - at && quoter.copyPlain(data, starts[row], length, out, at)
          ? at + length
          : UNUSUAL;
    }
    if (way == Way.DECIMAL) {
      return Numerals.decimal(values[row], scale, point, out, at);
    }
    return way == Way.DATE ? Numerals.date(values[row], out, at) : UNUSUAL;
  }
}
