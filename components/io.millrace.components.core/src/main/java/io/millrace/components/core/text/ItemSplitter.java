package io.millrace.components.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.Output;
import io.millrace.api.Transform;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import io.millrace.components.core.Columns;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One thread's work for a {@link Normalize}. Items are slices of their list, so nothing is copied.
 */
final class ItemSplitter implements Transform.Worker {
  private final Normalize.Settings settings;
  private final byte[] separator;
  private final int column;
  private final Schema schema;
  private final Output output;
  private int[] rows = new int[Batch.TARGET_ROWS];
  private int[] starts = new int[Batch.TARGET_ROWS];
  private int[] lengths = new int[Batch.TARGET_ROWS];
  private int count;

  ItemSplitter(Normalize.Settings settings, int column, Schema schema, Output output) {
    this.settings = settings;
    this.column = column;
    this.schema = schema;
    this.output = output;
    separator = settings.separator().getBytes(UTF_8);
  }

  @Override
  public void accept(Batch batch, long position) {
    BytesVector lists = (BytesVector) batch.column(column);
    for (int row = 0; row < batch.size(); row++) {
      int before = count;
      if (!lists.isNull(row)) {
        split(lists, row);
      }
      while (settings.emptyItems() == Normalize.Empty.DROP_TRAILING
          && count > before
          && lengths[count - 1] == 0) {
        count--;
      }
      if (settings.distinct()) {
        dropRepeats(lists.data(), before);
      }
      if (count == before) {
        add(row, 0, -1);
      }
      if (count >= Batch.TARGET_ROWS || row == batch.size() - 1) {
        for (int from = 0; from < count; from += 2 * Batch.TARGET_ROWS) {
          emit(batch, lists, from, Math.min(count, from + 2 * Batch.TARGET_ROWS));
        }
        count = 0;
      }
    }
  }

  private void split(BytesVector lists, int row) {
    byte[] data = lists.data();
    int end = lists.starts()[row] + lists.lengths()[row];
    for (int next = lists.starts()[row]; next <= end; ) {
      int found = Slices.indexOf(data, next, end, separator);
      int from = next;
      int to = found < 0 ? end : found;
      next = to + separator.length;
      while (settings.trim() && from < to && isSpace(data[from])) {
        from++;
      }
      while (settings.trim() && from < to && isSpace(data[to - 1])) {
        to--;
      }
      if (from < to || settings.emptyItems() != Normalize.Empty.DROP) {
        add(row, from, to - from);
      }
    }
  }

  private static boolean isSpace(byte value) {
    return value >= 0 && value <= ' ';
  }

  private void dropRepeats(byte[] data, int first) {
    Set<ByteBuffer> seen = new HashSet<>();
    int end = count;
    count = first;
    for (int item = first; item < end; item++) {
      if (seen.add(ByteBuffer.wrap(data, starts[item], lengths[item]))) {
        add(rows[item], starts[item], lengths[item]);
      }
    }
  }

  private void add(int row, int start, int length) {
    if (count == rows.length) {
      rows = Arrays.copyOf(rows, 2 * count);
      starts = Arrays.copyOf(starts, 2 * count);
      lengths = Arrays.copyOf(lengths, 2 * count);
    }
    rows[count] = row;
    starts[count] = start;
    lengths[count++] = length;
  }

  private void emit(Batch batch, BytesVector lists, int from, int to) {
    int size = to - from;
    int[] sizes = Arrays.copyOfRange(lengths, from, to);
    boolean[] nulls = null;
    for (int item = 0; item < size; item++) {
      if (sizes[item] < 0) {
        nulls = nulls == null ? new boolean[size] : nulls;
        nulls[item] = true;
        sizes[item] = 0;
      }
    }
    @Nullable Vector[] items = new Vector[schema.size()];
    items[column] =
        new BytesVector(
            lists.type(), size, nulls, lists.data(), Arrays.copyOfRange(starts, from, to), sizes);
    output.emit(
        Columns.replace(batch.select(Arrays.copyOfRange(rows, from, to), size), items, schema));
  }
}
