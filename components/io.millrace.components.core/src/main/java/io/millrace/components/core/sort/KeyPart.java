package io.millrace.components.core.sort;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.PairVector;
import io.millrace.api.data.Vector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/**
 * One step of a sort order. It turns a value into a word: a long whose signed order is the order
 * wanted. Bytes take as many words as they need, each from a further offset.
 */
final class KeyPart {
  /** A word holds this many bytes, and then how many are left, to tell an end from a zero. */
  static final int BYTES_PER_WORD = 7;

  private static final VarHandle BIG_ENDIAN =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private enum Reads {
    NULL_FLAG,
    INTEGER,
    FLOATING_POINT,
    HIGH,
    LOW,
    BYTES
  }

  private final int column;
  private final Reads reads;

  /** The bits to invert: all for descending order, and the sign for an unsigned value. */
  private final long inverted;

  private KeyPart(int column, Reads reads, long inverted) {
    this.column = column;
    this.reads = reads;
    this.inverted = inverted;
  }

  /** The parts of a column that is not stored as objects. */
  static List<KeyPart> of(int column, DataType type, boolean descending, boolean nullsFirst) {
    long signed = descending ? -1 : 0;
    long unsigned = signed ^ Long.MIN_VALUE;
    KeyPart nulls = new KeyPart(column, Reads.NULL_FLAG, nullsFirst ? -1 : 0);
    return switch (type.storage()) {
      case LONG -> {
        Reads number = type.kind().isFloatingPoint() ? Reads.FLOATING_POINT : Reads.INTEGER;
        yield List.of(nulls, new KeyPart(column, number, signed));
      }
      case PAIR ->
          List.of(
              nulls,
              new KeyPart(column, Reads.HIGH, type.kind() == Kind.UUID ? unsigned : signed),
              new KeyPart(column, Reads.LOW, unsigned));
      case BYTES -> List.of(nulls, new KeyPart(column, Reads.BYTES, unsigned));
      case OBJECT -> throw new IllegalArgumentException(type + " needs a derived key");
    };
  }

  Vector values(Batch rows) {
    return rows.column(column);
  }

  /** Whether it is plain without a look at the rows that all have the same word. */
  boolean isConstant(Vector values) {
    return reads == Reads.NULL_FLAG && values.nulls() == null;
  }

  long word(Vector values, int row, int offset) {
    long word;
    if (values.isNull(row)) {
      word = 1;
    } else if (reads == Reads.INTEGER) {
      word = ((LongVector) values).values()[row];
    } else if (reads == Reads.BYTES) {
      word = bytesWord((BytesVector) values, row, offset);
    } else if (reads == Reads.NULL_FLAG) {
      word = 0;
    } else if (reads == Reads.FLOATING_POINT) {
      // Adding zero turns -0.0 into 0.0, and every NaN has the same bits, above infinity's.
      long bits = Double.doubleToLongBits(((LongVector) values).getDouble(row) + 0.0);
      word = bits ^ ((bits >> 63) >>> 1);
    } else {
      PairVector pairs = (PairVector) values;
      word = reads == Reads.HIGH ? pairs.highs()[row] : pairs.lows()[row];
    }
    return word ^ inverted;
  }

  private static long bytesWord(BytesVector values, int row, int offset) {
    byte[] data = values.data();
    int start = values.starts()[row] + offset;
    int left = Math.min(values.lengths()[row] - offset, BYTES_PER_WORD + 1);
    byte[] padded = data;
    if (start > data.length - Long.BYTES) {
      padded = Arrays.copyOfRange(data, start, start + Long.BYTES);
      start = 0;
    }
    long kept = ~(-1L >>> (Byte.SIZE * Math.min(left, BYTES_PER_WORD)));
    return ((long) BIG_ENDIAN.get(padded, start) & kept) | left;
  }

  /** Whether values with this word go on into another. */
  boolean continuesAfter(long word) {
    return reads == Reads.BYTES && ((word ^ inverted) & 0xFF) > BYTES_PER_WORD;
  }

  /**
   * Returns how far two values agree, given that they do up to an offset; at most {@code limit}.
   */
  static int sharedBytes(
      Vector left, int leftRow, Vector right, int rightRow, int offset, int limit) {
    BytesVector first = (BytesVector) left;
    BytesVector second = (BytesVector) right;
    int end = Math.min(limit, Math.min(first.lengths()[leftRow], second.lengths()[rightRow]));
    int firstStart = first.starts()[leftRow];
    int secondStart = second.starts()[rightRow];
    int mismatch =
        Arrays.mismatch(
            first.data(),
            firstStart + offset,
            firstStart + end,
            second.data(),
            secondStart + offset,
            secondStart + end);
    return mismatch < 0 ? end : offset + mismatch;
  }

  int compare(Batch left, int leftRow, Batch right, int rightRow) {
    Vector first = values(left);
    Vector second = values(right);
    int offset = 0;
    while (true) {
      long word = word(first, leftRow, offset);
      int order = Long.compare(word, word(second, rightRow, offset));
      if (order != 0 || !continuesAfter(word)) {
        return order;
      }
      offset = sharedBytes(first, leftRow, second, rightRow, offset, Integer.MAX_VALUE);
    }
  }
}
