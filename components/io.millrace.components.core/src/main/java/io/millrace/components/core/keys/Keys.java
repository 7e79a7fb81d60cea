package io.millrace.components.core.keys;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.ObjectVector;
import io.millrace.api.data.PairVector;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The keys of one batch, in the form that is hashed and compared. One thread loads batch after
 * batch into the same instance.
 *
 * <p>A key is a fixed number of longs. Two keys are equal when their values are: null equals null,
 * {@code 1.0} equals {@code 1.00}, zero equals minus zero, and NaN equals NaN. Long text and Java
 * objects do not fit; the longs then hold their hash, and {@link KeyTails} compares the rest.
 */
public final class Keys {
  /** The most bytes of text that fit two longs beside their length. */
  static final int INLINE_BYTES = 15;

  /** No narrow integer, date, time, compact decimal or normalised double is stored as this. */
  private static final long NULL_WORD = Long.MIN_VALUE;

  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  private final List<DataType> types;
  private final int width;
  private final Vector[] columns;
  private long[] words = new long[0];
  private long[] hashes = new long[0];
  private int size;
  private boolean hasTails;

  /** With no types, all rows have the same key. */
  public Keys(List<DataType> types) {
    this.types = List.copyOf(types);
    width = widthOf(types);
    columns = new Vector[types.size()];
  }

  /** Whether values of a type can be told apart, which documents cannot. */
  public static boolean supports(DataType type) {
    return type.kind() != Kind.DOCUMENT;
  }

  public static List<DataType> typesOf(Schema schema, int[] indexes) {
    List<DataType> types = new ArrayList<>();
    for (int index : indexes) {
      types.add(schema.column(index).type());
    }
    return types;
  }

  static int widthOf(List<DataType> types) {
    int total = 0;
    for (DataType type : types) {
      total += widthOf(type);
    }
    return total;
  }

  private static int widthOf(DataType type) {
    if (type.kind() == Kind.UUID) {
      return 3;
    }
    return type.storage() == DataType.Storage.LONG && type.kind() != Kind.LONG ? 1 : 2;
  }

  /** Takes the keys from the given columns of a batch. */
  public Keys load(Batch batch, int[] indexes) {
    Vector[] vectors = new Vector[indexes.length];
    for (int i = 0; i < indexes.length; i++) {
      vectors[i] = batch.column(indexes[i]);
    }
    return load(vectors, batch.size());
  }

  /** Takes one vector for each type; a narrower integer or text of any length will do. */
  public Keys load(Vector[] vectors, int rows) {
    size = rows;
    hasTails = false;
    if (hashes.length < rows) {
      hashes = new long[rows];
      words = new long[Math.multiplyExact(rows, width)];
    }
    int offset = 0;
    for (int i = 0; i < columns.length; i++) {
      DataType type = types.get(i);
      boolean wideDecimal = type.kind() == Kind.DECIMAL && vectors[i] instanceof ObjectVector;
      columns[i] = wideDecimal ? withoutTrailingZeros(vectors[i]) : vectors[i];
      encode(type, columns[i], offset);
      offset += widthOf(type);
    }
    hashWords();
    return this;
  }

  public int size() {
    return size;
  }

  /** A {@link KeyTable} uses the lower half of a hash, and {@link Partitions} the upper. */
  public long hash(int row) {
    return hashes[row];
  }

  long[] words() {
    return words;
  }

  Vector[] columns() {
    return columns;
  }

  /** Whether some key of this batch holds more than its longs say. */
  boolean hasTails() {
    return hasTails;
  }

  private void encode(DataType type, Vector vector, int offset) {
    if (vector instanceof LongVector longs) {
      if (type.kind().isFloatingPoint()) {
        encodeDoubles(longs, offset);
      } else {
        encodeLongs(longs.values(), offset);
      }
    } else if (vector instanceof PairVector pairs) {
      encodeLongs(pairs.highs(), offset);
      encodeLongs(pairs.lows(), offset + 1);
    } else if (vector instanceof BytesVector slices) {
      encodeBytes(slices, offset);
    } else {
      encodeObjects(vector, offset);
    }
    boolean[] nulls = vector.nulls();
    if (nulls != null || type.kind() == Kind.LONG || type.kind() == Kind.UUID) {
      encodeNulls(type, nulls, offset);
    }
  }

  private void encodeLongs(long[] values, int offset) {
    for (int row = 0; row < size; row++) {
      words[row * width + offset] = values[row];
    }
  }

  private void encodeDoubles(LongVector doubles, int offset) {
    for (int row = 0; row < size; row++) {
      // Adding zero turns minus zero into zero.
      words[row * width + offset] = Double.doubleToLongBits(doubles.getDouble(row) + 0.0);
    }
  }

  private void encodeBytes(BytesVector slices, int offset) {
    ByteBuffer data = ByteBuffer.wrap(slices.data()).order(ByteOrder.LITTLE_ENDIAN);
    int[] starts = slices.starts();
    int[] lengths = slices.lengths();
    boolean[] nulls = slices.nulls();
    for (int row = 0, at = offset; row < size; row++, at += width) {
      if (nulls != null && nulls[row]) {
        continue;
      }
      int start = starts[row];
      int length = lengths[row];
      if (length <= INLINE_BYTES) {
        words[at] = read(data, start, Math.min(length, Long.BYTES));
        words[at + 1] =
            read(data, start + Long.BYTES, Math.max(length - Long.BYTES, 0)) << 8 | length;
      } else {
        words[at] = hashBytes(data, start, length);
        words[at + 1] = (long) length << 8 | (INLINE_BYTES + 1);
        hasTails = true;
      }
    }
  }

  /** Reads up to eight bytes as the low end of a long. */
  private static long read(ByteBuffer data, int start, int length) {
    if (start <= data.limit() - Long.BYTES) {
      // Two shifts, since one by 64 would shift by nothing.
      return data.getLong(start) & ~(-1L << (4 * length) << (4 * length));
    }
    long word = 0;
    for (int i = 0; i < length; i++) {
      word |= (data.get(start + i) & 0xFFL) << (8 * i);
    }
    return word;
  }

  private static long hashBytes(ByteBuffer data, int start, int length) {
    long hash = 0;
    int last = start + length - Long.BYTES;
    for (int at = start; at < last; at += Long.BYTES) {
      hash = mix(hash, data.getLong(at));
    }
    return mix(hash, data.getLong(last));
  }

  private void encodeObjects(Vector objects, int offset) {
    hasTails = true;
    for (int row = 0; row < size; row++) {
      Object value = objects.get(row);
      words[row * width + offset] = Arrays.deepHashCode(new @Nullable Object[] {value});
      words[row * width + offset + 1] = 0;
    }
  }

  /** Longs and UUIDs have no value to spare for null, so they have a further word. */
  private void encodeNulls(DataType type, boolean @Nullable [] nulls, int offset) {
    int count = widthOf(type);
    boolean hasFlag = type.kind() == Kind.LONG || type.kind() == Kind.UUID;
    for (int row = 0, at = offset; row < size; row++, at += width) {
      if (nulls != null && nulls[row]) {
        Arrays.fill(words, at, at + count, count == 1 ? NULL_WORD : -1);
      } else if (hasFlag) {
        words[at + count - 1] = 0;
      }
    }
  }

  private void hashWords() {
    for (int row = 0, at = 0; row < size; row++) {
      long hash = 0;
      for (int end = at + width; at < end; at++) {
        hash = mix(hash, words[at]);
      }
      hashes[row] = mix(hash, 0);
    }
  }

  private static long mix(long hash, long word) {
    long product = (hash ^ word) * MULTIPLIER;
    return product ^ (product >>> 32);
  }

  private static Vector withoutTrailingZeros(Vector decimals) {
    VectorBuilder canonical = VectorBuilder.of(DataType.BYTES, decimals.size());
    for (int row = 0; row < decimals.size(); row++) {
      if (decimals.get(row) instanceof BigDecimal decimal) {
        BigDecimal stripped = decimal.stripTrailingZeros();
        byte[] digits = stripped.unscaledValue().toByteArray();
        canonical.add(
            ByteBuffer.allocate(Integer.BYTES + digits.length)
                .putInt(stripped.scale())
                .put(digits)
                .array());
      } else {
        canonical.addNull();
      }
    }
    return canonical.build();
  }
}
