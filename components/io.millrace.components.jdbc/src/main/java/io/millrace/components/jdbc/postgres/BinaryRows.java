package io.millrace.components.jdbc.postgres;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.ObjectVector;
import io.millrace.api.data.PairVector;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import io.millrace.components.jdbc.sql.EncodedRows;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Batches in COPY's binary format, which the server takes with less work than text. The rows are
 * measured first, and then filled in a column at a time, in loops that know their type.
 */
final class BinaryRows extends EncodedRows {
  private int from;
  private int to;
  private byte[] out = new byte[0];

  /** For each row from {@link #from} on: first its values' size, then where its next field goes. */
  private int[] places = new int[0];

  BinaryRows(Iterable<Batch> batches) {
    super(batches);
    buffer.append(Wire.HEADER);
  }

  /** Leaves only longs that go out as they are, dates, short decimals and bytes. */
  @Override
  protected Vector prepare(Vector column) {
    Kind kind = column.type().kind();
    if (kind == Kind.UUID || column instanceof ObjectVector) {
      return asBytes(column);
    }
    if (kind != Kind.FLOAT && kind != Kind.TIME && !(column instanceof PairVector)) {
      return column;
    }
    long[] values = new long[column.size()];
    for (int row = 0; row < values.length; row++) {
      if (column instanceof PairVector time) {
        values[row] =
            (time.highs()[row] - Wire.EPOCH_SECONDS) * Wire.MICROS + time.lows()[row] / 1000;
      } else if (kind == Kind.TIME) {
        values[row] = ((LongVector) column).values()[row] / 1000;
      } else {
        values[row] = Float.floatToIntBits((float) ((LongVector) column).getDouble(row));
      }
    }
    return new LongVector(
        kind == Kind.FLOAT ? DataType.INT : DataType.LONG, values.length, column.nulls(), values);
  }

  private static Vector asBytes(Vector column) {
    VectorBuilder encoded = VectorBuilder.of(DataType.BYTES, column.size());
    for (int row = 0; row < column.size(); row++) {
      if (column.isNull(row)) {
        encoded.addNull();
      } else if (column instanceof PairVector uuids) {
        byte[] uuid = new byte[2 * Long.BYTES];
        Wire.putLong(uuid, Wire.putLong(uuid, 0, uuids.highs()[row]), uuids.lows()[row]);
        encoded.add(uuid);
      } else {
        encoded.add(Numerics.bytes((BigDecimal) requireNonNull(column.get(row))));
      }
    }
    return encoded.build();
  }

  @Override
  protected void encode(Vector[] columns, int first, int end) {
    from = first;
    to = end;
    places = new int[to - from];
    int[] widths = new int[columns.length];
    int inEveryRow = Short.BYTES + Integer.BYTES * columns.length;
    for (int index = 0; index < columns.length; index++) {
      if (columns[index] instanceof BytesVector bytes) {
        measure(bytes.lengths(), bytes.nulls());
        continue;
      }
      widths[index] = width((LongVector) columns[index]);
      boolean[] nulls = columns[index].nulls();
      if (nulls == null) {
        inEveryRow += widths[index];
      } else {
        measure(widths[index], nulls);
      }
    }
    startRows(inEveryRow, columns.length);
    for (int index = 0; index < columns.length; index++) {
      Vector column = columns[index];
      if (column instanceof BytesVector bytes) {
        putBytes(bytes);
      } else if (column.type().kind() == Kind.DECIMAL) {
        putDecimals((LongVector) column, widths[index]);
      } else {
        putLongs((LongVector) column, widths[index]);
      }
    }
  }

  private int width(LongVector column) {
    return switch (column.type().kind()) {
      case BOOLEAN -> 1;
      case SHORT -> Short.BYTES;
      case INT, DATE -> Integer.BYTES;
      case DECIMAL -> Numerics.width(largest(column), column.type().scale());
      default -> Long.BYTES;
    };
  }

  private long largest(LongVector column) {
    long[] values = column.values();
    long largest = 0;
    for (int row = from; row < to; row++) {
      largest = column.isNull(row) ? largest : Math.max(largest, Math.abs(values[row]));
    }
    return largest;
  }

  private void measure(int[] lengths, boolean @Nullable [] nulls) {
    for (int row = from; row < to; row++) {
      places[row - from] += nulls != null && nulls[row] ? 0 : lengths[row];
    }
  }

  private void measure(int width, boolean[] nulls) {
    for (int row = from; row < to; row++) {
      places[row - from] += nulls[row] ? 0 : width;
    }
  }

  private void startRows(int inEveryRow, int fields) {
    int size = 0;
    for (int values : places) {
      size = Math.addExact(size, inEveryRow + values);
    }
    out = buffer.reserve(size);
    int at = buffer.size();
    for (int index = 0; index < places.length; index++) {
      int next = at + inEveryRow + places[index];
      places[index] = Wire.putShort(out, at, fields);
      at = next;
    }
    buffer.setSize(at);
  }

  /** Writes the length of a row's next field, or -1 for null, and returns where its value goes. */
  private int startField(int row, int length) {
    int at = Wire.putInt(out, places[row - from], length);
    places[row - from] = at + Math.max(0, length);
    return at;
  }

  private void putBytes(BytesVector column) {
    for (int row = from; row < to; row++) {
      if (column.isNull(row)) {
        startField(row, -1);
      } else {
        int length = column.lengths()[row];
        System.arraycopy(column.data(), column.starts()[row], out, startField(row, length), length);
      }
    }
  }

  private void putLongs(LongVector column, int width) {
    long[] values = column.values();
    long origin = column.type().kind() == Kind.DATE ? Wire.EPOCH_DAYS : 0;
    for (int row = from; row < to; row++) {
      if (column.isNull(row)) {
        startField(row, -1);
      } else {
        Wire.put(out, startField(row, width), width, values[row] - origin);
      }
    }
  }

  private void putDecimals(LongVector column, int width) {
    long[] values = column.values();
    int scale = column.type().scale();
    for (int row = from; row < to; row++) {
      if (column.isNull(row)) {
        startField(row, -1);
      } else {
        Numerics.write(values[row], scale, out, startField(row, width), width);
      }
    }
  }

  @Override
  protected void end() {
    buffer.setSize(Wire.putShort(buffer.reserve(Short.BYTES), buffer.size(), -1));
  }
}
