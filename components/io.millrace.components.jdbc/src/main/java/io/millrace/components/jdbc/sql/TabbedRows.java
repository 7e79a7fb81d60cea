package io.millrace.components.jdbc.sql;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.Vector;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.value.ValueWriter;
import java.util.List;

/** The text that COPY and LOAD DATA both read: tabs between fields, and backslash escapes. */
public final class TabbedRows extends EncodedRows {
  /** Copies text or bytes, escaping what would end the field. */
  public static final ValueWriter ESCAPED = new Escaped();

  private static final byte[] NULL = {'\\', 'N'};

  private final ValueWriter[] writers;

  public TabbedRows(Iterable<Batch> batches, List<ValueWriter> writers) {
    super(batches);
    this.writers = writers.toArray(new ValueWriter[0]);
  }

  @Override
  protected void encode(Vector[] vectors, int from, int to) {
    for (int row = from; row < to; row++) {
      encode(vectors, row);
    }
  }

  private void encode(Vector[] vectors, int row) {
    for (int index = 0; index < vectors.length; index++) {
      if (vectors[index].isNull(row)) {
        buffer.append(NULL);
      } else {
        writers[index].write(vectors[index], row, buffer);
      }
      buffer.append((byte) (index == vectors.length - 1 ? '\n' : '\t'));
    }
  }

  private static final class Escaped extends ValueWriter {
    @Override
    public void write(Vector vector, int row, TextBuffer out) {
      BytesVector text = (BytesVector) vector;
      byte[] source = text.data();
      int end = text.starts()[row] + text.lengths()[row];
      byte[] target = out.reserve(Math.multiplyExact(2, text.lengths()[row]));
      int size = out.size();
      for (int at = text.starts()[row]; at < end; at++) {
        byte next = source[at];
        if (next == '\\' || next == '\t' || next == '\n' || next == '\r') {
          target[size++] = '\\';
          next = (byte) (next == '\t' ? 't' : next == '\n' ? 'n' : next == '\r' ? 'r' : '\\');
        }
        target[size++] = next;
      }
      out.setSize(size);
    }
  }
}
