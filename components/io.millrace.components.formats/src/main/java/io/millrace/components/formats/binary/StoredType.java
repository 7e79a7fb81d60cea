package io.millrace.components.formats.binary;

import io.millrace.api.data.BytesVector;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.ObjectVector;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * How a format's numbers or bytes stand for the values of a type.
 *
 * @param unit what a time or timestamp counts
 */
public record StoredType(DataType type, Form form, TimeUnit unit) {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;

  /** What has to be done to the stored value, beyond what its type implies. */
  public enum Form {
    USUAL,
    UNSIGNED_32,
    UNSIGNED_64,
    /** Nanoseconds of the day and a Julian day, as Hive and Impala write timestamps. */
    INT96,
    /** Text that is to be parsed as JSON. */
    JSON
  }

  public static StoredType of(DataType type) {
    return of(type, Form.USUAL);
  }

  public static StoredType of(DataType type, Form form) {
    return new StoredType(type, form, TimeUnit.NANOS);
  }

  public static StoredType of(DataType type, TimeUnit unit) {
    return new StoredType(type, Form.USUAL, unit);
  }

  /** Takes over integers, or the bits of doubles. */
  public Vector fromLongs(int size, boolean @Nullable [] nulls, long[] values) {
    if (type.kind().isTemporal() && type.kind() != Kind.DATE) {
      return unit.read(type, size, nulls, values);
    }
    if (type.storage() == DataType.Storage.OBJECT) {
      @Nullable Object[] numbers = new Object[size];
      for (int row = 0; row < size; row++) {
        numbers[row] =
            form == Form.UNSIGNED_64
                ? new BigDecimal(Long.toUnsignedString(values[row]))
                : BigDecimal.valueOf(values[row], type.scale());
      }
      return new ObjectVector(type, size, nulls, numbers);
    }
    for (int row = 0; form == Form.UNSIGNED_32 && row < size; row++) {
      values[row] &= 0xFFFFFFFFL;
    }
    return new LongVector(type, size, nulls, values);
  }

  public Vector fromBytes(BytesVector raw) {
    if (type.storage() == DataType.Storage.BYTES || form == Form.JSON) {
      return new BytesVector(
          form == Form.JSON ? DataType.STRING : type,
          raw.size(),
          raw.nulls(),
          raw.data(),
          raw.starts(),
          raw.lengths());
    }
    VectorBuilder values = VectorBuilder.of(type, raw.size());
    ByteBuffer data = ByteBuffer.wrap(raw.data());
    for (int row = 0; row < raw.size(); row++) {
      int start = raw.starts()[row];
      int length = raw.lengths()[row];
      if (raw.isNull(row)) {
        values.addNull();
      } else if (form == Form.INT96) {
        long nanos = Long.reverseBytes(data.getLong(start));
        long day = Integer.reverseBytes(data.getInt(start + Long.BYTES)) - JULIAN_DAY_OF_1970;
        values.add(LocalDate.ofEpochDay(day).atStartOfDay().plusNanos(nanos));
      } else if (type.kind() == Kind.UUID) {
        values.add(new UUID(data.getLong(start), data.getLong(start + Long.BYTES)));
      } else if (values instanceof VectorBuilder.OfLongs longs && length <= Long.BYTES) {
        long unscaled = length == 0 ? 0 : data.get(start);
        for (int at = 1; at < length; at++) {
          unscaled = unscaled << 8 | (data.get(start + at) & 0xFF);
        }
        longs.addStored(unscaled);
      } else {
        values.add(new BigDecimal(new BigInteger(raw.data(), start, length), type.scale()));
      }
    }
    return values.build();
  }
}
