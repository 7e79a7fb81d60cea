package io.millrace.components.jdbc.postgres;

import io.millrace.api.data.BytesVector;
import io.millrace.api.data.DataType;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.ObjectVector;
import io.millrace.api.data.PairVector;
import io.millrace.api.data.Vector;
import io.millrace.components.jdbc.sql.Cursor;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Whole rows of COPY's binary format, decoded a column at a time. Their text stays where it is.
 *
 * @param places where each row's next field starts; decoding moves them on
 */
record BinaryBlock(byte[] data, int[] places, int size, DataType[] types)
    implements Cursor.Fetched {
  private static final long MICROS_A_DAY = 86_400 * Wire.MICROS;

  @Override
  public Vector[] decode(Cursor.Unreadable unreadable) {
    Vector[] vectors = new Vector[types.length];
    for (int column = 0; column < types.length; column++) {
      vectors[column] = new Fields(column, unreadable).vector();
    }
    return vectors;
  }

  /** One column's fields. */
  private final class Fields {
    private final int column;
    private final DataType type;
    private final Cursor.Unreadable unreadable;
    private boolean @Nullable [] nulls;

    Fields(int column, Cursor.Unreadable unreadable) {
      this.column = column;
      this.type = types[column];
      this.unreadable = unreadable;
    }

    Vector vector() {
      if (type.storage() == DataType.Storage.BYTES) {
        return bytes();
      }
      if (type.storage() == DataType.Storage.OBJECT) {
        return wideDecimals();
      }
      return switch (type.kind()) {
        case DECIMAL -> longs(decimals());
        case FLOAT -> longs(floats(numbers()));
        case DATE -> longs(dates(numbers()));
        case TIME -> longs(times(numbers()));
        case TIMESTAMP, INSTANT -> timestamps(numbers());
        case UUID -> uuids();
        default -> longs(numbers());
      };
    }

    /**
     * Moves a row on to the end of its next field, and returns that one's length, or -1 for null.
     */
    private int skipField(int row) {
      int length = Wire.getInt(data, places[row]);
      places[row] += Integer.BYTES + Math.max(0, length);
      if (length < 0) {
        setNull(row);
      }
      return length;
    }

    private void setNull(int row) {
      if (nulls == null) {
        nulls = new boolean[size];
      }
      nulls[row] = true;
    }

    private void setUnreadable(int row, String text) {
      unreadable.at(row, column, text);
      setNull(row);
    }

    private Vector longs(long[] values) {
      return new LongVector(type, size, nulls, values);
    }

    private Vector bytes() {
      int[] starts = new int[size];
      int[] lengths = new int[size];
      for (int row = 0; row < size; row++) {
        lengths[row] = Math.max(0, skipField(row));
        starts[row] = places[row] - lengths[row];
      }
      return new BytesVector(type, size, nulls, data, starts, lengths);
    }

    private long[] numbers() {
      long[] values = new long[size];
      for (int row = 0; row < size; row++) {
        int length = skipField(row);
        if (length > 0) {
          values[row] = Wire.get(data, places[row] - length, length);
        }
      }
      return values;
    }

    private long[] floats(long[] values) {
      for (int row = 0; row < size; row++) {
        values[row] = Double.doubleToLongBits(Float.intBitsToFloat((int) values[row]));
      }
      return values;
    }

    private long[] dates(long[] values) {
      for (int row = 0; row < size; row++) {
        checkFinite(row, values[row], Integer.MAX_VALUE);
        values[row] += Wire.EPOCH_DAYS;
      }
      return values;
    }

    private long[] times(long[] values) {
      for (int row = 0; row < size; row++) {
        if (values[row] == MICROS_A_DAY) {
          setUnreadable(row, "24:00:00");
        }
        values[row] *= 1000;
      }
      return values;
    }

    private Vector timestamps(long[] values) {
      long[] nanos = new long[size];
      for (int row = 0; row < size; row++) {
        checkFinite(row, values[row], Long.MAX_VALUE);
        nanos[row] = Math.floorMod(values[row], Wire.MICROS) * 1000;
        values[row] = Math.floorDiv(values[row], Wire.MICROS) + Wire.EPOCH_SECONDS;
      }
      return new PairVector(type, size, nulls, values, nanos);
    }

    private void checkFinite(int row, long value, long largest) {
      if (value == largest || value == -largest - 1) {
        setUnreadable(row, value > 0 ? "infinity" : "-infinity");
      }
    }

    private Vector uuids() {
      long[] highs = new long[size];
      long[] lows = new long[size];
      for (int row = 0; row < size; row++) {
        if (skipField(row) > 0) {
          highs[row] = Wire.getLong(data, places[row] - 2 * Long.BYTES);
          lows[row] = Wire.getLong(data, places[row] - Long.BYTES);
        }
      }
      return new PairVector(type, size, nulls, highs, lows);
    }

    private long[] decimals() {
      long[] values = new long[size];
      for (int row = 0; row < size; row++) {
        int at = nextDecimal(row);
        if (at >= 0) {
          values[row] = Numerics.readUnscaled(data, at, type.scale());
        }
      }
      return values;
    }

    private Vector wideDecimals() {
      @Nullable Object[] values = new Object[size];
      for (int row = 0; row < size; row++) {
        int at = nextDecimal(row);
        if (at >= 0) {
          values[row] = Numerics.read(data, at);
        }
      }
      return new ObjectVector(type, size, nulls, values);
    }

    /** Returns where a row's next value starts, or -1 if it is null or no number. */
    private int nextDecimal(int row) {
      int length = skipField(row);
      if (length < 0) {
        return -1;
      }
      String special = Numerics.special(data, places[row] - length);
      if (special != null) {
        setUnreadable(row, special);
        return -1;
      }
      return places[row] - length;
    }
  }
}
