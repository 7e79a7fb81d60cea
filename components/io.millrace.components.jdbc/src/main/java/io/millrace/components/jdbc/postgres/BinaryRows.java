package io.millrace.components.jdbc.postgres;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.PairVector;
import io.millrace.api.data.Vector;
import io.millrace.components.jdbc.sql.EncodedRows;
import java.math.BigDecimal;
import java.util.List;

/** Batches in COPY's binary format, which the server takes with less work than text. */
final class BinaryRows extends EncodedRows {
  private static final int LONGEST_FIXED = Integer.BYTES + Numerics.LONGEST_COMPACT;

  BinaryRows(List<Batch> batches) {
    super(batches);
    buffer.append(Wire.HEADER);
  }

  @Override
  protected void encode(Vector[] vectors, int row) {
    int fixed = Short.BYTES + LONGEST_FIXED * vectors.length;
    byte[] out = buffer.reserve(fixed);
    int at = Wire.putShort(out, buffer.size(), vectors.length);
    for (Vector vector : vectors) {
      int start = at + Integer.BYTES;
      int end;
      if (vector.isNull(row)) {
        at = Wire.putInt(out, at, -1);
        continue;
      } else if (vector instanceof LongVector longs) {
        end = write(longs.type(), longs.values()[row], out, start);
      } else if (vector instanceof PairVector pairs) {
        end = write(pairs, row, out, start);
      } else {
        buffer.setSize(start);
        appendBytes(vector, row);
        end = buffer.size();
        out = buffer.reserve(fixed);
      }
      Wire.putInt(out, at, end - start);
      at = end;
    }
    buffer.setSize(at);
  }

  private void appendBytes(Vector vector, int row) {
    if (vector instanceof BytesVector bytes) {
      buffer.append(bytes.data(), bytes.starts()[row], bytes.lengths()[row]);
    } else {
      buffer.append(Numerics.bytes((BigDecimal) requireNonNull(vector.get(row))));
    }
  }

  private static int write(DataType type, long value, byte[] out, int at) {
    return switch (type.kind()) {
      case BOOLEAN -> {
        out[at] = (byte) value;
        yield at + 1;
      }
      case SHORT -> Wire.putShort(out, at, (int) value);
      case INT -> Wire.putInt(out, at, (int) value);
      case DATE -> Wire.putInt(out, at, (int) (value - Wire.EPOCH_DAYS));
      case FLOAT ->
          Wire.putInt(out, at, Float.floatToIntBits((float) Double.longBitsToDouble(value)));
      case DECIMAL -> Numerics.write(value, type.scale(), out, at);
      case TIME -> Wire.putLong(out, at, value / 1000);
      default -> Wire.putLong(out, at, value);
    };
  }

  private static int write(PairVector pairs, int row, byte[] out, int at) {
    long high = pairs.highs()[row];
    long low = pairs.lows()[row];
    return pairs.type().kind() == Kind.UUID
        ? Wire.putLong(out, Wire.putLong(out, at, high), low)
        : Wire.putLong(out, at, (high - Wire.EPOCH_SECONDS) * Wire.MICROS + low / 1000);
  }

  @Override
  protected void end() {
    buffer.setSize(Wire.putShort(buffer.reserve(Short.BYTES), buffer.size(), -1));
  }
}
