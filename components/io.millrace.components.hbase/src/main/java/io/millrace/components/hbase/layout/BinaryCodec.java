package io.millrace.components.hbase.layout;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.BytesVector;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.PairVector;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.UUID;

/** Values as HBase's {@code Bytes} class spells them, and times as numbers. */
final class BinaryCodec implements Codec {
  private static final long MILLIS_PER_DAY = 86_400_000;
  private static final int NANOS_PER_MILLI = 1_000_000;

  private final DataType type;
  private final int width;

  BinaryCodec(DataType type) {
    this.type = type;
    width =
        switch (type.kind()) {
          case BOOLEAN -> 1;
          case SHORT -> Short.BYTES;
          case INT, FLOAT -> Integer.BYTES;
          case LONG, DOUBLE, DATE, TIME -> Long.BYTES;
          case TIMESTAMP, INSTANT -> Long.BYTES + Integer.BYTES;
          case UUID -> 2 * Long.BYTES;
          case DECIMAL, BYTES, STRING, DOCUMENT, OBJECT -> VARIABLE;
        };
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public void write(Vector values, int row, ByteSink out) {
    try {
      if (type.kind() == Kind.DECIMAL) {
        BigDecimal decimal = (BigDecimal) requireNonNull(values.get(row));
        out.addNumber(decimal.scale(), Integer.BYTES);
        out.add(decimal.unscaledValue().toByteArray());
      } else if (values instanceof LongVector longs) {
        out.addNumber(number(longs, row), width);
      } else if (values instanceof PairVector pairs) {
        writePair(pairs.highs()[row], pairs.lows()[row], out);
      } else if (values instanceof BytesVector bytes) {
        out.add(bytes.data(), bytes.starts()[row], bytes.lengths()[row]);
      }
    } catch (ArithmeticException e) {
      throw new ValueException(
          ValueException.DOES_NOT_FIT, values.get(row) + " is too far from 1970 for a binary cell");
    }
  }

  private long number(LongVector values, int row) {
    long stored = values.values()[row];
    return switch (type.kind()) {
      case BOOLEAN -> -stored;
      case FLOAT -> Float.floatToRawIntBits((float) values.getDouble(row));
      case DATE -> Math.multiplyExact(stored, MILLIS_PER_DAY);
      default -> stored;
    };
  }

  private void writePair(long high, long low, ByteSink out) {
    if (type.kind() == Kind.UUID) {
      out.addNumber(high, Long.BYTES);
      out.addNumber(low, Long.BYTES);
    } else {
      out.addNumber(Instant.ofEpochSecond(high, low).toEpochMilli(), Long.BYTES);
      out.addNumber(low % NANOS_PER_MILLI, Integer.BYTES);
    }
  }

  @Override
  public Object read(byte[] bytes, int start, int length) {
    ByteBuffer in = ByteBuffer.wrap(bytes, start, length);
    try {
      Object value = read(in);
      if (!in.hasRemaining()) {
        return value;
      }
    } catch (BufferUnderflowException | DateTimeException | NumberFormatException e) {
      throw invalid(bytes, start, length);
    }
    throw invalid(bytes, start, length);
  }

  private Object read(ByteBuffer in) {
    return switch (type.kind()) {
      case BOOLEAN -> readBoolean(in.get());
      case SHORT -> in.getShort();
      case INT -> in.getInt();
      case LONG -> in.getLong();
      case FLOAT -> in.getFloat();
      case DOUBLE -> in.getDouble();
      case DECIMAL -> {
        int scale = in.getInt();
        yield new BigDecimal(new BigInteger(rest(in)), scale);
      }
      case TIME -> LocalTime.ofNanoOfDay(in.getLong());
      case DATE -> LocalDateTime.ofInstant(Instant.ofEpochMilli(in.getLong()), ZoneOffset.UTC);
      case TIMESTAMP -> LocalDateTime.ofInstant(readInstant(in), ZoneOffset.UTC);
      case INSTANT -> readInstant(in);
      case UUID -> new UUID(in.getLong(), in.getLong());
      case BYTES, STRING, DOCUMENT, OBJECT -> rest(in);
    };
  }

  /** The text 0 would be true to {@code Bytes.toBoolean}. */
  private static boolean readBoolean(byte value) {
    if (value < -1 || value > 1) {
      throw new NumberFormatException();
    }
    return value != 0;
  }

  /** Most programs store only the milliseconds. */
  private static Instant readInstant(ByteBuffer in) {
    Instant instant = Instant.ofEpochMilli(in.getLong());
    int nanos = in.hasRemaining() ? in.getInt() : 0;
    if (nanos < 0 || nanos >= NANOS_PER_MILLI) {
      throw new NumberFormatException();
    }
    return instant.plusNanos(nanos);
  }

  private static byte[] rest(ByteBuffer in) {
    byte[] rest = new byte[in.remaining()];
    in.get(rest);
    return rest;
  }

  private ValueException invalid(byte[] bytes, int start, int length) {
    return new ValueException(
        ValueException.INVALID,
        ValueException.quote(ShellText.format(bytes, start, length))
            + " is not a binary "
            + type.kind()
            + (width == VARIABLE || width == length ? "" : ", which has " + width + " bytes"));
  }
}
