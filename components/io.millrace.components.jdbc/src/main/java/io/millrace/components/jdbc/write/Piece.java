package io.millrace.components.jdbc.write;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Vector;

/** Rows as they came, for rejecting, and as the table stores them. */
record Piece(Batch input, Batch stored) {
  /**
   * Fewer rows and bytes than this are not worth the reader's buffer that they would keep alive.
   */
  private static final int FEW_ROWS = 1024;

  private static final int FEW_BYTES = 128 << 10;

  /** Returns the same rows, built, and holding on to as little else as is reasonable. */
  static Batch detached(Batch batch) {
    if (batch.size() < FEW_ROWS && batch.bytes() < FEW_BYTES) {
      return BatchBuilder.copyOf(batch);
    }
    Vector[] columns = new Vector[batch.schema().size()];
    for (int index = 0; index < columns.length; index++) {
      columns[index] = batch.column(index);
    }
    return Batch.of(batch.schema(), batch.size(), columns);
  }
}
