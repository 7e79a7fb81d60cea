package io.millrace.components.core.keys;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.ObjectVector;
import io.millrace.api.data.PairVector;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ShortText;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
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

  /** No narrow integer, date, time, compact decimal or normalised double is stored as this. */
  private static final long NULL_WORD = Long.MIN_VALUE;

  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  private final List<DataType> types;
  private final Vector[] columns;

  /** Word by word, then row by row, so that every loop over a batch is a simple one. */
  private final long[][] words;

  private long[] hashes = new long[0];
  private int size;
  private boolean hasTails;

  /** With no types, all rows have the same key. */
  public Keys(List<DataType> types) {
    this.types = List.copyOf(types);
    words = new long[widthOf(types)][0];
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
      for (int i = 0; i < words.length; i++) {
        words[i] = new long[rows];
      }
    }
    int offset = 0;
    for (int i = 0; i < columns.length; i++) {
      DataType type = types.get(i);
      boolean wideDecimal = type.kind() == Kind.DECIMAL && vectors[i] instanceof ObjectVector;
      columns[i] = wideDecimal ? withoutTrailingZeros(vectors[i]) : vectors[i];
      encode(type, columns[i], offset);
      offset += widthOf(type);
    }
    Arrays.fill(hashes, 0, size, 0);
    for (long[] word : words) {
      mixIn(word);
    }
    return this;
  }

  public int size() {
    return size;
  }

  /** A {@link KeyTable} uses the lower half of a hash, and {@link Partitions} the upper. */
  public long hash(int row) {
    return mix(hashes[row], 0);
  }

  long[][] words() {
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
        encodeDoubles(longs, words[offset]);
      } else {
        System.arraycopy(longs.values(), 0, words[offset], 0, size);
      }
    } else if (vector instanceof PairVector pairs) {
      System.arraycopy(pairs.highs(), 0, words[offset], 0, size);
      System.arraycopy(pairs.lows(), 0, words[offset + 1], 0, size);
    } else if (vector instanceof BytesVector slices) {
      encodeBytes(slices, words[offset], words[offset + 1]);
    } else {
      encodeObjects(vector, words[offset]);
    }
    int end = offset + widthOf(type);
    if (type.kind() == Kind.LONG || type.kind() == Kind.UUID || vector instanceof ObjectVector) {
      // These have no value to spare for null, so their last word is only there to mark it.
      Arrays.fill(words[end - 1], 0, size, 0);
    }
    boolean[] nulls = vector.nulls();
    for (int word = offset; nulls != null && word < end; word++) {
      markNulls(nulls, words[word], end - offset == 1 ? NULL_WORD : -1);
    }
  }

  private void encodeDoubles(LongVector doubles, long[] target) {
    for (int row = 0; row < size; row++) {
      // Adding zero turns minus zero into zero.
      target[row] = Double.doubleToLongBits(doubles.getDouble(row) + 0.0);
    }
  }

  private void encodeBytes(BytesVector slices, long[] heads, long[] rests) {
    byte[] data = slices.data();
    int[] starts = slices.starts();
    int[] lengths = slices.lengths();
    boolean[] nulls = slices.nulls();
    for (int row = 0; row < size; row++) {
      if (nulls != null && nulls[row]) {
        continue;
      }
      int start = starts[row];
      int length = lengths[row];
      if (length <= ShortText.LONGEST) {
        heads[row] = ShortText.head(data, start, length);
        rests[row] = ShortText.rest(data, start, length);
      } else {
        heads[row] = hashBytes(data, start, length);
        rests[row] = (long) length << 8 | (ShortText.LONGEST + 1);
        hasTails = true;
      }
    }
  }

  private static long hashBytes(byte[] data, int start, int length) {
    long hash = 0;
    int last = start + length - Long.BYTES;
    for (int at = start; at < last; at += Long.BYTES) {
      hash = mix(hash, ShortText.word(data, at));
    }
    return mix(hash, ShortText.word(data, last));
  }

  private void encodeObjects(Vector objects, long[] target) {
    hasTails = true;
    for (int row = 0; row < size; row++) {
      target[row] = Arrays.deepHashCode(new @Nullable Object[] {objects.get(row)});
    }
  }

  private void markNulls(boolean[] nulls, long[] target, long mark) {
    for (int row = 0; row < size; row++) {
      target[row] = nulls[row] ? mark : target[row];
    }
  }

  private void mixIn(long[] word) {
    long[] target = hashes;
    for (int row = 0; row < size; row++) {
      target[row] = mix(target[row], word[row]);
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
