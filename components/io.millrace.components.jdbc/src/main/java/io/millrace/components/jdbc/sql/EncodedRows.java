package io.millrace.components.jdbc.sql;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Vector;
import io.millrace.support.delimited.value.TextBuffer;
import java.io.InputStream;
import java.util.Iterator;
import java.util.List;

/**
 * Batches as a stream of bytes. Rows are encoded as they are read, while the server takes the last.
 */
public abstract class EncodedRows extends InputStream {
  /** About how many bytes are encoded at a time. */
  public static final int BLOCK = 1 << 16;

  protected final TextBuffer buffer = new TextBuffer(BLOCK + BLOCK / 8);
  private final Iterator<Batch> batches;
  private Vector[] columns = new Vector[0];
  private int rows;
  private int row;
  private int taken;
  private boolean ended;

  protected EncodedRows(List<Batch> batches) {
    this.batches = batches.iterator();
  }

  protected abstract void encode(Vector[] vectors, int index);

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
    while (!ended && buffer.size() < BLOCK) {
      if (row < rows) {
        encode(columns, row++);
      } else if (batches.hasNext()) {
        start(batches.next());
      } else {
        ended = true;
        end();
      }
    }
    return buffer.size() > 0;
  }

  private void start(Batch batch) {
    columns = new Vector[batch.schema().size()];
    for (int index = 0; index < columns.length; index++) {
      columns[index] = batch.column(index);
    }
    rows = batch.size();
    row = 0;
  }
}
