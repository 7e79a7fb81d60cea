package io.millrace.components.jdbc.sql;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Vector;
import io.millrace.support.delimited.value.TextBuffer;
import java.io.InputStream;
import java.util.Iterator;

/**
 * Batches as a stream of bytes. Rows are encoded as they are read, while the server takes the last.
 */
public abstract class EncodedRows extends InputStream {
  /** About how many bytes are encoded at a time. */
  public static final int BLOCK = 1 << 17;

  /**
   * A wide table's blocks are larger, or the work for each column would be spread over few rows.
   */
  private static final int BYTES_FOR_A_COLUMN = 4 << 10;

  protected final TextBuffer buffer = new TextBuffer(BLOCK + BLOCK / 8);
  private final Iterator<Batch> batches;
  private Vector[] columns = new Vector[0];
  private long total;
  private int rows;
  private int row;
  private int rowsInABlock = 64;
  private int taken;
  private boolean ended;

  protected EncodedRows(Iterable<Batch> batches) {
    this.batches = batches.iterator();
  }

  /** How many rows there were, once all are read. */
  public long total() {
    return total;
  }

  /** Appends the rows from {@code from} up to, but not including, {@code to}. */
  protected abstract void encode(Vector[] vectors, int from, int to);

  /** Returns a batch's column in the form that {@link #encode} wants. */
  protected Vector prepare(Vector column) {
    return column;
  }

  /** Appends what follows the last row. */
  protected void end() {}

  @Override
  public int read() {
    return hasMore() ? buffer.array()[taken++] & 0xFF : -1;
  }

  @Override
  public int read(byte[] target, int start, int length) {
    if (!hasMore()) {
      return -1;
    }
    int count = Math.min(length, buffer.size() - taken);
    System.arraycopy(buffer.array(), taken, target, start, count);
    taken += count;
    return count;
  }

  private boolean hasMore() {
    if (taken < buffer.size()) {
      return true;
    }
    taken = 0;
    buffer.setSize(0);
    while (!ended && buffer.size() < BLOCK / 2) {
      if (row < rows) {
        encodeSome();
      } else if (batches.hasNext()) {
        start(batches.next());
      } else {
        ended = true;
        end();
      }
    }
    return buffer.size() > 0;
  }

  private void encodeSome() {
    int count = Math.min(rows - row, rowsInABlock);
    int before = buffer.size();
    encode(columns, row, row + count);
    row += count;
    long wanted = Math.max(3 * BLOCK / 4, BYTES_FOR_A_COLUMN * columns.length);
    rowsInABlock = (int) Math.max(1, wanted * count / (buffer.size() - before));
  }

  private void start(Batch batch) {
    columns = new Vector[batch.schema().size()];
    for (int index = 0; index < columns.length; index++) {
      columns[index] = prepare(batch.column(index));
    }
    rows = batch.size();
    total += rows;
    row = 0;
  }
}
