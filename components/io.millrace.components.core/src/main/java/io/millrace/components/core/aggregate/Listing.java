package io.millrace.components.core.aggregate;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.JobException;
import io.millrace.api.data.Batch;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Vector;
import io.millrace.components.core.keys.Positions;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.value.ValueWriter;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Joins each group's values as text, in the input's order. A group's object holds its entries (a
 * position, a length and UTF-8), and its cells say how many bytes and entries those are.
 */
final class Listing extends Accumulator {
  private static final int WIDTH = 2;
  private static final int ENTRIES = 1;
  private static final int HEADER_BYTES = Long.BYTES + Integer.BYTES;
  private static final int MOST_BYTES = 1 << 29;

  private final int column;
  private final byte[] separator;
  private final boolean includeNulls;

  Listing(int column, String separator, boolean includeNulls) {
    super(WIDTH, DataType.BYTES);
    this.column = column;
    this.separator = separator.getBytes(UTF_8);
    this.includeNulls = includeNulls;
  }

  @Override
  void add(int[] groups, Batch rows, long position) {
    Vector values = rows.column(column);
    ValueWriter writer = ValueWriter.of(values.type());
    TextBuffer text = new TextBuffer();
    for (int row = 0; row < groups.length; row++) {
      text.setSize(0);
      if (!values.isNull(row)) {
        writer.write(values, row, text);
      } else if (includeNulls) {
        text.append("null");
      } else {
        continue;
      }
      extend(groups[row], HEADER_BYTES + text.size(), 1)
          .putLong(position + row)
          .putInt(text.size())
          .put(text.array(), 0, text.size());
    }
  }

  @Override
  void merge(int group, long[] otherCells, @Nullable Object otherObject) {
    if (otherObject instanceof byte[] entries) {
      int length = (int) otherCells[0];
      extend(group, length, otherCells[ENTRIES]).put(entries, 0, length);
    }
  }

  /** Returns the room for further entries. */
  private ByteBuffer extend(int group, int length, long entryCount) {
    int used = (int) cells[group * WIDTH];
    if (length > MOST_BYTES - used) {
      throw new JobException("the list of one group is longer than 512 MB; group by more columns");
    }
    byte[] entries = object(group) instanceof byte[] kept ? kept : new byte[0];
    if (used + length > entries.length) {
      entries = Arrays.copyOf(entries, Math.max(used + length, used + used / 2));
      setObject(group, entries);
    }
    cells[group * WIDTH] += length;
    cells[group * WIDTH + ENTRIES] += entryCount;
    return ByteBuffer.wrap(entries, used, length);
  }

  @Nullable String result(int group, boolean distinct) {
    if (!(object(group) instanceof byte[] entries)) {
      return null;
    }
    int count = (int) cells[group * WIDTH + ENTRIES];
    long[] positions = new long[count];
    int[] starts = new int[count + 1];
    ByteBuffer reader = ByteBuffer.wrap(entries);
    for (int i = 0; i < count; i++) {
      positions[i] = reader.getLong(starts[i]);
      starts[i + 1] = starts[i] + HEADER_BYTES + reader.getInt(starts[i] + Long.BYTES);
    }
    TextBuffer text = new TextBuffer(starts[count]);
    int[] order = Positions.order(positions, count);
    Set<ByteBuffer> seen = new HashSet<>();
    for (int i = 0; i < count; i++) {
      int start = starts[order[i]] + HEADER_BYTES;
      int length = starts[order[i] + 1] - start;
      if (!distinct || seen.add(ByteBuffer.wrap(entries, start, length))) {
        if (i > 0) {
          text.append(separator);
        }
        text.append(entries, start, length);
      }
    }
    return text.toString();
  }
}
