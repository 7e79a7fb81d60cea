package io.millrace.components.core.sort;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;

/** Gathers rows into one long batch, in arrays that can be used again. */
final class RowBuffer {
  private final Schema schema;
  private final VectorBuilder[] columns;
  private int size;

  RowBuffer(Schema schema) {
    this.schema = schema;
    columns = new VectorBuilder[schema.size()];
    for (int index = 0; index < columns.length; index++) {
      columns[index] = VectorBuilder.of(schema.column(index).type(), 0);
    }
  }

  int size() {
    return size;
  }

  void add(Batch batch) {
    for (int index = 0; index < columns.length; index++) {
      columns[index].addAll(batch.column(index));
    }
    size += batch.size();
  }

  /** Returns the rows so far, which may be read until the buffer is cleared. */
  Batch rows() {
    Vector[] vectors = new Vector[columns.length];
    for (int index = 0; index < columns.length; index++) {
      vectors[index] = columns[index].build();
    }
    return Batch.of(schema, size, vectors);
  }

  void clear() {
    for (VectorBuilder column : columns) {
      column.clear();
    }
    size = 0;
  }
}
