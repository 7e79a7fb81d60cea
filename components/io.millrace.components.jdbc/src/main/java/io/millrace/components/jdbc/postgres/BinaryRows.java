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
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Batches in COPY's binary format, which the server takes with less work than text. The rows are
 * measured first, and then filled in a column at a time, in loops that know their type.
 */
final class BinaryRows extends EncodedRows {
  private int from;
  private byte[] out = new byte[0];

  /**
   * For each row from {@link #from} on: first its values' size, then where its fields start, plus
   * the values written.
   */
  private int[] places = new int[0];

  /** The rows that are not null, column after column. */
  private int[] present = new int[0];

  /** The bytes that the lengths of a row's earlier fields take. */
  private int lengthsBefore;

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
    places = new int[end - first];
    if (present.length < places.length * columns.length) {
      present = new int[places.length * columns.length];
    }
    int[] starts = new int[columns.length + 1];
    int[] widths = new int[columns.length];
    for (int index = 0; index < columns.length; index++) {
      starts[index + 1] = listPresent(columns[index].nulls(), starts[index]);
      if (columns[index] instanceof BytesVector bytes) {
        measure(bytes.lengths(), starts[index], starts[index + 1]);
      } else {
        widths[index] = width((LongVector) columns[index], starts[index], starts[index + 1]);
        measure(widths[index], starts[index], starts[index + 1]);
      }
    }
    startRows(columns.length);
    for (int index = 0; index < columns.length; index++) {
      lengthsBefore = Integer.BYTES * index;
      Vector column = columns[index];
      if (column instanceof BytesVector bytes) {
        putBytes(bytes, starts[index], starts[index + 1]);
      } else if (column.type().kind() == Kind.DECIMAL) {
        putDecimals((LongVector) column, widths[index], starts[index], starts[index + 1]);
      } else {
        putLongs((LongVector) column, widths[index], starts[index], starts[index + 1]);
      }
    }
  }

  /** Adds a column's rows to {@link #present}, and returns where they end. */
  private int listPresent(boolean @Nullable [] nulls, int start) {
    int end = start;
    for (int row = from; row < from + places.length; row++) {
      present[end] = row;
      end += nulls != null && nulls[row] ? 0 : 1;
    }
    return end;
  }

  private int width(LongVector column, int start, int end) {
    return switch (column.type().kind()) {
      case BOOLEAN -> 1;
      case SHORT -> Short.BYTES;
      case INT, DATE -> Integer.BYTES;
      case DECIMAL -> Numerics.width(largest(column.values(), start, end), column.type().scale());
      default -> Long.BYTES;
    };
  }

  private long largest(long[] values, int start, int end) {
    long largest = 0;
    for (int at = start; at < end; at++) {
      largest = Math.max(largest, Math.abs(values[present[at]]));
    }
    return largest;
  }

  private void measure(int[] lengths, int start, int end) {
    for (int at = start; at < end; at++) {
      places[present[at] - from] += lengths[present[at]];
    }
  }

  private void measure(int width, int start, int end) {
    for (int at = start; at < end; at++) {
      places[present[at] - from] += width;
    }
  }

  /** Lays the rows out with every field null, which is a length of -1. */
  private void startRows(int fields) {
    int inEveryRow = Short.BYTES + Integer.BYTES * fields;
    int size = 0;
    for (int values : places) {
      size = Math.addExact(size, inEveryRow + values);
    }
    out = buffer.reserve(size);
    int at = buffer.size();
    Arrays.fill(out, at, at + size, (byte) -1);
    for (int index = 0; index < places.length; index++) {
      int next = at + inEveryRow + places[index];
      places[index] = Wire.putShort(out, at, fields);
      at = next;
    }
    buffer.setSize(at);
  }

  /** Writes the length of a row's field, and returns where its value goes. */
  private int startField(int row, int length) {
    int at = Wire.putInt(out, places[row - from] + lengthsBefore, length);
    places[row - from] += length;
    return at;
  }

  private void putBytes(BytesVector column, int start, int end) {
    for (int at = start; at < end; at++) {
      int row = present[at];
      int length = column.lengths()[row];
      System.arraycopy(column.data(), column.starts()[row], out, startField(row, length), length);
    }
  }

  private void putLongs(LongVector column, int width, int start, int end) {
    long[] values = column.values();
    long origin = column.type().kind() == Kind.DATE ? Wire.EPOCH_DAYS : 0;
    for (int at = start; at < end; at++) {
      Wire.put(out, startField(present[at], width), width, values[present[at]] - origin);
    }
  }

  private void putDecimals(LongVector column, int width, int start, int end) {
    long[] values = column.values();
    int scale = column.type().scale();
    for (int at = start; at < end; at++) {
      Numerics.write(values[present[at]], scale, out, startField(present[at], width), width);
    }
  }

  @Override
  protected void end() {
    buffer.setSize(Wire.putShort(buffer.reserve(Short.BYTES), buffer.size(), -1));
  }
}
