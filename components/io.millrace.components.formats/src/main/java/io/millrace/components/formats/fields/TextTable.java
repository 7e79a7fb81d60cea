package io.millrace.components.formats.fields;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.Batch;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Values;
import io.millrace.components.formats.rows.CheckedRows;
import io.millrace.components.formats.rows.Fitted;
import io.millrace.support.delimited.value.FieldTable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Collects records as fields of text, before they have types. One thread fills it. */
public final class TextTable {
  /** Bounds the index, which for wide rows of nulls is far larger than their text. */
  private static final int MOST_FIELDS = 1 << 16;

  private final int width;
  private final int mostRows;
  private byte[] data;
  private int used;
  private boolean borrowed;
  private int added;
  private int[] cells = {};
  private long[] lines = {};
  private int rows;
  private @Nullable ValueException @Nullable [] faults;
  private final Origin origin;

  /** Where a table's records come from, which only messages and rejects ask. */
  public interface Origin {
    String source();

    /** The record of a row, as it was read. */
    String record(int row);

    /** What is to be added to the rows' line numbers. */
    default long lineOffset() {
      return 0;
    }
  }

  /** A table whose fields may be slices of an array, which it never changes. */
  public TextTable(int width, byte[] borrowedData, Origin origin) {
    this.width = width;
    this.origin = origin;
    mostRows = mostRows(width);
    data = borrowedData;
    used = data.length;
    borrowed = true;
  }

  /** How many rows make a full table. */
  public static int mostRows(int width) {
    return Math.max(16, Math.min(Batch.TARGET_ROWS, MOST_FIELDS / Math.max(1, width)));
  }

  public int rows() {
    return rows;
  }

  public boolean isFull() {
    return rows >= mostRows || added >= Batch.TARGET_BYTES;
  }

  /** Starts a row of nulls. */
  public void addRow(long line) {
    if (rows == lines.length) {
      int capacity = rows == 0 ? Math.min(mostRows, Math.max(16, used / 64)) : 2 * rows;
      lines = Arrays.copyOf(lines, capacity);
      cells = Arrays.copyOf(cells, Math.multiplyExact(2 * width, capacity));
      faults = faults == null ? null : Arrays.copyOf(faults, capacity);
      Arrays.fill(cells, 2 * width * rows, cells.length, FieldTable.NULL);
    }
    lines[rows++] = line;
  }

  /** Drops the rows from this one on. */
  public void truncate(int size) {
    Arrays.fill(cells, 2 * width * size, 2 * width * rows, FieldTable.NULL);
    if (faults != null) {
      Arrays.fill(faults, size, rows, null);
    }
    rows = size;
  }

  /** Sets a field of the last row to a slice of the borrowed array. */
  public void slice(int field, int start, int length) {
    int cell = 2 * ((rows - 1) * width + field);
    cells[cell] = start;
    cells[cell + 1] = length;
  }

  /** Sets a field of the last row to a copy of valid UTF-8. */
  public void copy(int field, byte[] text, int start, int length) {
    reserve(length);
    System.arraycopy(text, start, data, used, length);
    take(field, length);
  }

  /** Sets a field of the last row, or fails the row if the text is not valid Unicode. */
  public void set(int field, String text) {
    int length = text.length();
    reserve(length);
    int ascii = 0;
    for (char next; ascii < length && (next = text.charAt(ascii)) < 0x80; ascii++) {
      data[used + ascii] = (byte) next;
    }
    if (ascii == length) {
      take(field, length);
      return;
    }
    try {
      byte[] bytes = ((String) Values.fit(DataType.STRING, text)).getBytes(UTF_8);
      copy(field, bytes, 0, bytes.length);
    } catch (ValueException e) {
      fail(e);
    }
  }

  private void reserve(int length) {
    if (borrowed || used + length + Long.BYTES > data.length) {
      data = Arrays.copyOf(data, used + length + Math.max(1 << 12, added));
      borrowed = false;
    }
  }

  private void take(int field, int length) {
    slice(field, used, length);
    used += length;
    added += length;
  }

  /** Gives the last row a fault, unless it has one. */
  public void fail(ValueException fault) {
    faults = faults == null ? new ValueException[lines.length] : faults;
    faults[rows - 1] = faults[rows - 1] == null ? fault : faults[rows - 1];
  }

  public void setNull(int field) {
    slice(field, 0, FieldTable.NULL);
  }

  /** Whether a field of the last row has been set, if only to null. */
  public boolean isSet(int field) {
    return cells[2 * ((rows - 1) * width + field)] != FieldTable.NULL;
  }

  public FieldTable fields() {
    return new FieldTable(data, cells, width, rows);
  }

  /** Joins the typed columns, and the faults that rows had before they were typed. */
  public CheckedRows check(Schema schema, Fitted[] columns) {
    return new CheckedRows(schema, rows, columns, faults == null ? null : faults.clone());
  }

  public long line(int row) {
    return origin.lineOffset() + lines[row];
  }

  public Origin origin() {
    return origin;
  }
}
