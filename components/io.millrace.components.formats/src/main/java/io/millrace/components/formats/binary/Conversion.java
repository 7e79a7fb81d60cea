package io.millrace.components.formats.binary;

import io.millrace.api.data.BytesVector;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.PairVector;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import io.millrace.components.formats.rows.Fitted;
import io.millrace.support.delimited.read.Utf8;
import io.millrace.support.delimited.value.FieldParser;
import io.millrace.support.delimited.value.Words;
import io.millrace.support.text.ValueText;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Fits values as a typed file stores them to a column, exactly or not at all. */
public final class Conversion {
  private static final long NANOS_PER_DAY = 86_400_000_000_000L;

  private Conversion() {}

  static Fitted fit(Vector stored, Column column) {
    Vector retyped = retype(stored, column.type());
    if (retyped != null && !(column.required() && stored.nulls() != null)) {
      return new Fitted(retyped, null);
    }
    FieldParser parser = FieldParser.of(column);
    return Fitted.byValue(
        column, stored.size(), row -> convert(value(stored, row, column.type()), column, parser));
  }

  /** The same arrays under another type, if all their values are valid there and mean the same. */
  private static @Nullable Vector retype(Vector stored, DataType type) {
    DataType from = stored.type();
    if (stored instanceof BytesVector bytes) {
      return type.kind() == Kind.BYTES || (type.kind() == Kind.STRING && isText(bytes, type))
          ? new BytesVector(
              type, bytes.size(), bytes.nulls(), bytes.data(), bytes.starts(), bytes.lengths())
          : null;
    }
    if (stored instanceof LongVector longs && type.storage() == DataType.Storage.LONG) {
      boolean alike =
          from.kind() == type.kind()
              ? from.scale() == type.scale()
              : from.kind().isInteger() && type.kind().isInteger();
      return alike && isInRange(longs, type)
          ? new LongVector(type, longs.size(), longs.nulls(), longs.values())
          : null;
    }
    if (stored instanceof PairVector pairs && type.storage() == DataType.Storage.PAIR) {
      return from.kind().isTemporal() == type.kind().isTemporal()
          ? new PairVector(type, pairs.size(), pairs.nulls(), pairs.highs(), pairs.lows())
          : null;
    }
    return from.equals(type) ? stored : null;
  }

  private static boolean isText(BytesVector bytes, DataType type) {
    int longest = type.size() == 0 ? Integer.MAX_VALUE : type.size();
    byte[] data = bytes.data();
    int[] starts = bytes.starts();
    int[] lengths = bytes.lengths();
    for (int row = 0; row < bytes.size(); row++) {
      if (!bytes.isNull(row)
          && (lengths[row] > longest || !isUtf8(data, starts[row], lengths[row]))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isUtf8(byte[] data, int start, int length) {
    // What follows a value is looked at too, which can only send it the longer way.
    long bits = start + length + Long.BYTES <= data.length ? 0 : Words.HIGH_BITS;
    for (int at = start; bits == 0 && at < start + length; at += Long.BYTES) {
      bits = Words.get(data, at) & Words.HIGH_BITS;
    }
    return bits == 0 || Utf8.firstInvalid(data, start, start + length) < 0;
  }

  private static boolean isInRange(LongVector longs, DataType type) {
    long most =
        switch (type.kind()) {
          case SHORT -> Short.MAX_VALUE;
          case INT -> Integer.MAX_VALUE;
          case TIME -> NANOS_PER_DAY - 1;
          case DECIMAL -> BigInteger.TEN.pow(type.size()).longValue() - 1;
          default -> Long.MAX_VALUE;
        };
    long least = type.kind() == Kind.TIME ? 0 : type.kind() == Kind.DECIMAL ? -most : -most - 1;
    long[] values = longs.values();
    for (int row = 0; most != Long.MAX_VALUE && row < longs.size(); row++) {
      if ((values[row] < least || values[row] > most) && !longs.isNull(row)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Returns a stored value as a Java value.
   *
   * @param wanted decides only whether bytes are taken as text
   * @throws ValueException if it is not valid
   */
  public static @Nullable Object value(Vector stored, int row, DataType wanted) {
    if (stored.isNull(row)) {
      return null;
    }
    if (stored instanceof BytesVector bytes) {
      boolean text =
          wanted.kind() == Kind.OBJECT
              ? stored.type().kind() == Kind.STRING
              : wanted.kind() != Kind.BYTES;
      int start = bytes.starts()[row];
      if (!text) {
        return Arrays.copyOfRange(bytes.data(), start, start + bytes.lengths()[row]);
      }
      if (!isUtf8(bytes.data(), start, bytes.lengths()[row])) {
        throw new ValueException(
            ValueException.INVALID, "the text is not valid UTF-8; declare the column as bytes");
      }
      return bytes.getString(row);
    }
    try {
      return stored.get(row);
    } catch (DateTimeException e) {
      throw new ValueException(ValueException.INVALID, "the value is not a time of day");
    }
  }

  private static @Nullable Object convert(
      @Nullable Object value, Column column, FieldParser parser) {
    if (value == null) {
      return null;
    }
    if (column.type().kind() == Kind.STRING) {
      return ValueText.format(value);
    }
    return value instanceof String text ? parser.parse(text) : value;
  }

  /** Returns a column that is stored as text in its text form. */
  public static BytesVector asBytes(Vector values) {
    if (values instanceof BytesVector bytes) {
      return bytes;
    }
    VectorBuilder texts = VectorBuilder.of(DataType.STRING, values.size());
    for (int row = 0; row < values.size(); row++) {
      Object value = values.get(row);
      texts.add(value == null ? null : ValueText.format(value));
    }
    return (BytesVector) texts.build();
  }
}
