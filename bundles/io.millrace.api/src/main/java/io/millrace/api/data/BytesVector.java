package io.millrace.api.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Bytes, or text as valid UTF-8, stored as slices of one array. The array may be a reader's whole
 * buffer, so whoever keeps many rows should copy them with a {@link BatchBuilder}.
 */
public final class BytesVector extends Vector {
  private final byte[] data;
  private final int[] starts;
  private final int[] lengths;

  public BytesVector(
      DataType type,
      int size,
      boolean @Nullable [] nulls,
      byte[] data,
      int[] starts,
      int[] lengths) {
    super(type, size, nulls);
    this.data = data;
    this.starts = starts;
    this.lengths = lengths;
  }

  public byte[] data() {
    return data;
  }

  public int[] starts() {
    return starts;
  }

  public int[] lengths() {
    return lengths;
  }

  /** Decodes a value that is not null. */
  public String getString(int row) {
    return new String(data, starts[row], lengths[row], UTF_8);
  }

  @Override
  Object value(int row) {
    return type().kind() == Kind.STRING
        ? getString(row)
        : Arrays.copyOfRange(data, starts[row], starts[row] + lengths[row]);
  }

  @Override
  public BytesVector select(int[] rows, int count) {
    int[] selectedStarts = new int[count];
    int[] selectedLengths = new int[count];
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      if (row >= 0) {
        selectedStarts[i] = starts[row];
        selectedLengths[i] = lengths[row];
      }
    }
    return new BytesVector(
        type(), count, selectNulls(rows, count), data, selectedStarts, selectedLengths);
  }

  @Override
  public long bytes() {
    return 9L * size() + valueBytes(0, size());
  }

  /** The total length of the values from {@code from} up to, but not including, {@code to}. */
  public long valueBytes(int from, int to) {
    long total = 0;
    for (int row = from; row < to; row++) {
      total += isNull(row) ? 0 : lengths[row];
    }
    return total;
  }

  /** Copies those values end to end. It may write over a few bytes of the target after the last. */
  public void copyValues(int from, int to, byte[] target, int offset) {
    if (from < to && nulls() == null && lieEndToEnd(from, to)) {
      System.arraycopy(
          data, starts[from], target, offset, starts[to - 1] + lengths[to - 1] - starts[from]);
      return;
    }
    for (int row = from, at = offset; row < to; row++) {
      if (!isNull(row)) {
        ShortCopy.copy(data, starts[row], target, at, lengths[row]);
        at += lengths[row];
      }
    }
  }

  private boolean lieEndToEnd(int from, int to) {
    for (int row = from + 1; row < to; row++) {
      if (starts[row] != starts[row - 1] + lengths[row - 1]) {
        return false;
      }
    }
    return true;
  }
}
