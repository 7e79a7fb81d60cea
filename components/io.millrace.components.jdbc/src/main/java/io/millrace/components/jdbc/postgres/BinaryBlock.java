package io.millrace.components.jdbc.postgres;

import io.millrace.api.data.BytesVector;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.ObjectVector;
import io.millrace.api.data.PairVector;
import io.millrace.api.data.Vector;
import io.millrace.components.jdbc.sql.Cursor;
import org.jspecify.annotations.Nullable;

/** Whole rows of COPY's binary format. Their text stays where it is. */
record BinaryBlock(byte[] data, int size, DataType[] types) implements Cursor.Fetched {
  private static final long MICROS_A_DAY = 86_400 * Wire.MICROS;

  @Override
  public Vector[] decode(Cursor.Unreadable unreadable) {
    int[] positions = new int[size];
    int at = 0;
    for (int row = 0; row < size; row++) {
      at += Short.BYTES;
      positions[row] = at;
      for (int column = 0; column < types.length; column++) {
        at += Integer.BYTES + Math.max(0, Wire.getInt(data, at));
      }
    }
    Vector[] vectors = new Vector[types.length];
    for (int column = 0; column < types.length; column++) {
      vectors[column] = new Fields(column, positions, unreadable).vector();
    }
    return vectors;
  }

  private static @Nullable String infinity(long value, long largest) {
    return value == largest ? "infinity" : value == -largest - 1 ? "-infinity" : null;
  }

  /** One column's fields. */
  private final class Fields {
    private final int column;
    private final DataType type;
    private final Cursor.Unreadable unreadable;
    private final int[] starts = new int[size];
    private final int[] lengths = new int[size];
    private boolean @Nullable [] nulls;

    /** Moves each row's position on to its next field. */
    Fields(int column, int[] positions, Cursor.Unreadable unreadable) {
      this.column = column;
      this.type = types[column];
      this.unreadable = unreadable;
      for (int row = 0; row < size; row++) {
        int length = Wire.getInt(data, positions[row]);
        if (length < 0) {
          setNull(row);
        } else {
          lengths[row] = length;
        }
        starts[row] = positions[row] + Integer.BYTES;
        positions[row] = starts[row] + lengths[row];
      }
    }

    private void setNull(int row) {
      if (nulls == null) {
        nulls = new boolean[size];
      }
      nulls[row] = true;
    }

    /** Whether the value is an ordinary one; a special one is reported. */
    private boolean isOrdinary(int row, @Nullable String special) {
      if (special != null) {
        unreadable.at(row, column, special);
        setNull(row);
      }
      return special == null;
    }

    Vector vector() {
      return switch (type.storage()) {
        case BYTES -> new BytesVector(type, size, nulls, data, starts, lengths);
        case LONG -> longs();
        case PAIR -> pairs();
        case OBJECT -> wideDecimals();
      };
    }

    private Vector longs() {
      long[] values = new long[size];
      for (int row = 0; row < size; row++) {
        if (lengths[row] > 0) {
          values[row] = readLong(row, starts[row]);
        }
      }
      return new LongVector(type, size, nulls, values);
    }

    private long readLong(int row, int at) {
      return switch (type.kind()) {
        case BOOLEAN -> data[at];
        case SHORT -> Wire.getShort(data, at);
        case INT -> Wire.getInt(data, at);
        case FLOAT -> Double.doubleToLongBits(Float.intBitsToFloat(Wire.getInt(data, at)));
        case DECIMAL ->
            isOrdinary(row, Numerics.special(data, at))
                ? Numerics.readUnscaled(data, at, type.scale())
                : 0;
        case DATE -> {
          int days = Wire.getInt(data, at);
          yield isOrdinary(row, infinity(days, Integer.MAX_VALUE)) ? days + Wire.EPOCH_DAYS : 0;
        }
        case TIME -> {
          long micros = Wire.getLong(data, at);
          yield isOrdinary(row, micros == MICROS_A_DAY ? "24:00:00" : null) ? micros * 1000 : 0;
        }
        default -> Wire.getLong(data, at);
      };
    }

    private Vector pairs() {
      long[] highs = new long[size];
      long[] lows = new long[size];
      for (int row = 0; row < size; row++) {
        if (lengths[row] == 0) {
          continue;
        }
        long first = Wire.getLong(data, starts[row]);
        if (type.kind() == Kind.UUID) {
          highs[row] = first;
          lows[row] = Wire.getLong(data, starts[row] + Long.BYTES);
        } else if (isOrdinary(row, infinity(first, Long.MAX_VALUE))) {
          highs[row] = Math.floorDiv(first, Wire.MICROS) + Wire.EPOCH_SECONDS;
          lows[row] = Math.floorMod(first, Wire.MICROS) * 1000;
        }
      }
      return new PairVector(type, size, nulls, highs, lows);
    }

    private Vector wideDecimals() {
      @Nullable Object[] values = new Object[size];
      for (int row = 0; row < size; row++) {
        if (lengths[row] > 0 && isOrdinary(row, Numerics.special(data, starts[row]))) {
          values[row] = Numerics.read(data, starts[row]);
        }
      }
      return new ObjectVector(type, size, nulls, values);
    }
  }
}
