package io.millrace.api.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Collects the values of one column. It grows as needed, and serves for one vector. */
public abstract sealed class VectorBuilder {
  final DataType type;
  int size;
  int capacity;
  boolean @Nullable [] nulls;

  private VectorBuilder(DataType type, int capacity) {
    this.type = type;
    this.capacity = capacity;
  }

  public static VectorBuilder of(DataType type, int capacity) {
    return switch (type.storage()) {
      case LONG -> new OfLongs(type, capacity);
      case PAIR -> new OfPairs(type, capacity);
      case BYTES -> new OfBytes(type, capacity);
      case OBJECT -> new OfObjects(type, capacity);
    };
  }

  public final int size() {
    return size;
  }

  public final void addNull() {
    makeRoom(1);
    if (nulls == null) {
      nulls = new boolean[capacity];
    }
    nulls[size++] = true;
  }

  /**
   * Adds a Java value, as {@link Values#fit} fits it.
   *
   * @throws ValueException if it does not fit, and then adds nothing
   */
  public final void add(@Nullable Object value) {
    if (value == null) {
      addNull();
    } else {
      addValue(value);
    }
  }

  /** Copies one value of a vector of the same type. */
  public final void addFrom(Vector vector, int row) {
    if (vector.isNull(row)) {
      addNull();
    } else {
      copyValue(vector, row);
    }
  }

  /** Copies every value of a vector of the same type. */
  public final void addAll(Vector vector) {
    addRange(vector, 0, vector.size());
  }

  /** Copies the values from {@code from} up to, but not including, {@code to}. */
  public final void addRange(Vector vector, int from, int to) {
    makeRoom(to - from);
    boolean[] addedNulls = vector.nulls();
    if (addedNulls != null) {
      if (nulls == null) {
        nulls = new boolean[capacity];
      }
      System.arraycopy(addedNulls, from, nulls, size, to - from);
    }
    copyRange(vector, from, to);
    size += to - from;
  }

  /** Starts again in the same arrays, so a vector built earlier must not be read any more. */
  public void clear() {
    nulls = null;
    size = 0;
  }

  /** Drops the values from this index on, as when a row turns out bad half way. */
  public final void truncate(int newSize) {
    if (nulls != null && newSize < size) {
      Arrays.fill(nulls, newSize, size, false);
    }
    size = Math.min(size, newSize);
  }

  public abstract Vector build();

  /** Roughly the heap that the builder holds. */
  public abstract long bytes();

  abstract void addValue(Object value);

  abstract void copyValue(Vector vector, int row);

  abstract void copyRange(Vector vector, int from, int to);

  abstract void resize();

  final void makeRoom(int more) {
    if (size + more > capacity) {
      capacity = Math.max(size + more, Math.max(16, capacity + (capacity >> 1)));
      nulls = nulls == null ? null : Arrays.copyOf(nulls, capacity);
      resize();
    }
  }

  /** Builds a {@link LongVector}. */
  public static final class OfLongs extends VectorBuilder {
    private long[] values;

    private OfLongs(DataType type, int capacity) {
      super(type, capacity);
      values = new long[capacity];
    }

    /** Adds a value in its stored form, unchecked. */
    public void addStored(long value) {
      makeRoom(1);
      values[size++] = value;
    }

    /**
     * Adds a number as {@link #add} does. The common cases are short enough to be inlined, so that
     * the number is never allocated.
     */
    public void addNumber(Number value) {
      Kind kind = type.kind();
      if (kind == Kind.DECIMAL
          && value instanceof BigDecimal decimal
          && decimal.scale() == type.scale()
          && decimal.precision() <= type.size()) {
        addStored(decimal.scaleByPowerOfTen(type.scale()).longValue());
      } else if (kind == Kind.LONG && value instanceof Long whole) {
        addStored(whole);
      } else if ((kind == Kind.INT || kind == Kind.LONG) && value instanceof Integer whole) {
        addStored(whole);
      } else if (kind == Kind.DOUBLE && value instanceof Double real) {
        addStored(Double.doubleToLongBits(real));
      } else {
        addValue(value);
      }
    }

    @Override
    void addValue(Object value) {
      addStored(LongVector.toStored(type, value));
    }

    @Override
    void copyValue(Vector vector, int row) {
      addStored(((LongVector) vector).values()[row]);
    }

    @Override
    void copyRange(Vector vector, int from, int to) {
      System.arraycopy(((LongVector) vector).values(), from, values, size, to - from);
    }

    @Override
    void resize() {
      values = Arrays.copyOf(values, capacity);
    }

    @Override
    public LongVector build() {
      return new LongVector(type, size, nulls, values);
    }

    @Override
    public long bytes() {
      return 9L * capacity;
    }
  }

  /** Builds a {@link PairVector}. */
  public static final class OfPairs extends VectorBuilder {
    private long[] highs;
    private long[] lows;

    private OfPairs(DataType type, int capacity) {
      super(type, capacity);
      highs = new long[capacity];
      lows = new long[capacity];
    }

    /** Adds a value in its stored form, unchecked. */
    public void addStored(long high, long low) {
      makeRoom(1);
      highs[size] = high;
      lows[size++] = low;
    }

    @Override
    void addValue(Object value) {
      Object fitted = Values.fit(type, value);
      if (fitted instanceof LocalDateTime time) {
        addStored(time.toEpochSecond(ZoneOffset.UTC), time.get(ChronoField.NANO_OF_SECOND));
      } else if (fitted instanceof Instant instant) {
        addStored(instant.getEpochSecond(), instant.getNano());
      } else {
        UUID uuid = (UUID) fitted;
        addStored(uuid.getMostSignificantBits(), uuid.getLeastSignificantBits());
      }
    }

    @Override
    void copyValue(Vector vector, int row) {
      PairVector pairs = (PairVector) vector;
      addStored(pairs.highs()[row], pairs.lows()[row]);
    }

    @Override
    void copyRange(Vector vector, int from, int to) {
      PairVector pairs = (PairVector) vector;
      System.arraycopy(pairs.highs(), from, highs, size, to - from);
      System.arraycopy(pairs.lows(), from, lows, size, to - from);
    }

    @Override
    void resize() {
      highs = Arrays.copyOf(highs, capacity);
      lows = Arrays.copyOf(lows, capacity);
    }

    @Override
    public PairVector build() {
      return new PairVector(type, size, nulls, highs, lows);
    }

    @Override
    public long bytes() {
      return 17L * capacity;
    }
  }

  /** Builds a {@link BytesVector} with an array of its own. */
  public static final class OfBytes extends VectorBuilder {
    private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;

    private static final int SHORT_TEXT = 32;

    private byte[] data;
    private int used;
    private int[] starts;
    private int[] lengths;

    private OfBytes(DataType type, int capacity) {
      super(type, capacity);
      data = new byte[0];
      starts = new int[capacity];
      lengths = new int[capacity];
    }

    /** Copies a value in its stored form, unchecked. */
    public void addStored(byte[] source, int start, int length) {
      makeRoom(1);
      makeRoomForBytes(length);
      System.arraycopy(source, start, data, used, length);
      starts[size] = used;
      lengths[size++] = length;
      used += length;
    }

    /** Makes room at once for this many more bytes of values. */
    public void makeRoomForBytes(long more) {
      if (used + more > data.length) {
        if (used + more > LARGEST_ARRAY) {
          throw new IllegalStateException("one column of a batch cannot hold more than 2 GB");
        }
        long grown = Math.min(LARGEST_ARRAY, Math.max(64, data.length * 3L / 2));
        data = Arrays.copyOf(data, (int) Math.max(used + more, grown));
      }
    }

    @Override
    void addValue(Object value) {
      if (value instanceof String text && addShortAscii(text)) {
        return;
      }
      Object fitted = Values.fit(type, value);
      byte[] bytes = fitted instanceof String text ? text.getBytes(UTF_8) : (byte[]) fitted;
      addStored(bytes, 0, bytes.length);
    }

    /** Checks and encodes the usual text in one pass. For any other it adds nothing. */
    private boolean addShortAscii(String text) {
      int length = text.length();
      if (type.kind() != Kind.STRING
          || length > SHORT_TEXT
          || (type.size() > 0 && length > type.size())) {
        return false;
      }
      makeRoom(1);
      makeRoomForBytes(length);
      for (int i = 0; i < length; i++) {
        char next = text.charAt(i);
        if (next > Byte.MAX_VALUE) {
          return false;
        }
        data[used + i] = (byte) next;
      }
      starts[size] = used;
      lengths[size++] = length;
      used += length;
      return true;
    }

    @Override
    void copyValue(Vector vector, int row) {
      BytesVector slices = (BytesVector) vector;
      addStored(slices.data(), slices.starts()[row], slices.lengths()[row]);
    }

    @Override
    void copyRange(Vector vector, int from, int to) {
      BytesVector slices = (BytesVector) vector;
      makeRoomForBytes(slices.valueBytes(from, to));
      slices.copyValues(from, to, data, used);
      int at = used;
      for (int row = from, index = size; row < to; row++, index++) {
        int length = slices.isNull(row) ? 0 : slices.lengths()[row];
        starts[index] = at;
        lengths[index] = length;
        at += length;
      }
      used = at;
    }

    @Override
    public void clear() {
      super.clear();
      used = 0;
    }

    @Override
    void resize() {
      starts = Arrays.copyOf(starts, capacity);
      lengths = Arrays.copyOf(lengths, capacity);
    }

    @Override
    public BytesVector build() {
      return new BytesVector(type, size, nulls, data, starts, lengths);
    }

    @Override
    public long bytes() {
      return 9L * capacity + data.length;
    }
  }

  /** Builds an {@link ObjectVector}. */
  private static final class OfObjects extends VectorBuilder {
    private @Nullable Object[] values;
    private int measured;
    private long measuredBytes;

    private OfObjects(DataType type, int capacity) {
      super(type, capacity);
      values = new Object[capacity];
    }

    @Override
    void addValue(Object value) {
      Object fitted = Values.fit(type, value);
      makeRoom(1);
      values[size++] = fitted;
    }

    @Override
    void copyValue(Vector vector, int row) {
      makeRoom(1);
      values[size++] = vector.get(row);
    }

    @Override
    void copyRange(Vector vector, int from, int to) {
      for (int row = from; row < to; row++) {
        values[size + row - from] = vector.get(row);
      }
    }

    @Override
    public void clear() {
      super.clear();
      Arrays.fill(values, null);
      measured = 0;
      measuredBytes = 0;
    }

    @Override
    void resize() {
      values = Arrays.copyOf(values, capacity);
    }

    @Override
    public ObjectVector build() {
      return new ObjectVector(type, size, nulls, values);
    }

    @Override
    public long bytes() {
      for (; measured < size; measured++) {
        measuredBytes += ObjectVector.bytesOf(values[measured], 0);
      }
      return 5L * capacity + measuredBytes;
    }
  }
}
