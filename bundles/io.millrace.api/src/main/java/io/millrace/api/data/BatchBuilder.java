package io.millrace.api.data;

import org.jspecify.annotations.Nullable;

/** Collects rows into batches that share no memory with where the rows came from. */
public final class BatchBuilder {
  private static final int ROWS_BETWEEN_MEASUREMENTS = 16;

  private final Schema schema;
  private final int capacity;
  private final VectorBuilder[] columns;
  private int size;

  public BatchBuilder(Schema schema) {
    this(schema, 16);
  }

  public BatchBuilder(Schema schema, int capacity) {
    this.schema = schema;
    this.capacity = capacity;
    columns = new VectorBuilder[schema.size()];
    reset();
  }

  /** Returns a copy of a batch that keeps no reader's buffer alive. */
  public static Batch copyOf(Batch batch) {
    BatchBuilder copy = new BatchBuilder(batch.schema(), batch.size());
    copy.addAll(batch);
    return copy.build();
  }

  /**
   * Adds a row of Java values.
   *
   * @throws ValueException naming the column that a value does not fit, and then adds nothing
   */
  public void addRow(@Nullable Object... values) {
    for (int index = 0; index < columns.length; index++) {
      try {
        if (values[index] == null && schema.column(index).required()) {
          throw ValueException.required();
        }
        columns[index].add(values[index]);
      } catch (ValueException e) {
        discardRow();
        throw e.in(schema.column(index));
      }
    }
    size++;
  }

  /** Copies a row of a batch with the same column types. */
  public void addRowFrom(Batch batch, int row) {
    for (int index = 0; index < columns.length; index++) {
      columns[index].addFrom(batch.column(index), row);
    }
    size++;
  }

  /** Copies all rows of a batch with the same column types. */
  public void addAll(Batch batch) {
    addRange(batch, 0, batch.size());
  }

  /** Copies the rows from {@code from} up to, but not including, {@code to}. */
  public void addRange(Batch batch, int from, int to) {
    for (int index = 0; index < columns.length; index++) {
      columns[index].addRange(batch.column(index), from, to);
    }
    size += to - from;
  }

  /** For adding a row value by value, which {@link #endRow} or {@link #discardRow} completes. */
  public VectorBuilder column(int index) {
    return columns[index];
  }

  public void endRow() {
    size++;
  }

  public void discardRow() {
    for (VectorBuilder column : columns) {
      column.truncate(size);
    }
  }

  public int size() {
    return size;
  }

  /** Whether the rows make a batch of the usual size. Meant to be asked after each row. */
  public boolean isFull() {
    boolean measure = size <= ROWS_BETWEEN_MEASUREMENTS || size % ROWS_BETWEEN_MEASUREMENTS == 0;
    return size >= Batch.TARGET_ROWS || (size > 0 && measure && bytes() >= Batch.TARGET_BYTES);
  }

  /** Roughly the heap that the builder holds. */
  public long bytes() {
    long total = 0;
    for (VectorBuilder column : columns) {
      total += column.bytes();
    }
    return total;
  }

  /** Returns the rows so far, and starts again with none. */
  public Batch build() {
    Batch batch = view();
    reset();
    return batch;
  }

  /** Returns the rows so far, which may be read only until {@link #clear}. */
  public Batch view() {
    Vector[] vectors = new Vector[columns.length];
    for (int index = 0; index < columns.length; index++) {
      vectors[index] = columns[index].build();
    }
    return Batch.of(schema, size, vectors);
  }

  /** Starts again in the same arrays. */
  public void clear() {
    for (VectorBuilder column : columns) {
      column.clear();
    }
    size = 0;
  }

  private void reset() {
    size = 0;
    for (int index = 0; index < columns.length; index++) {
      columns[index] =
          VectorBuilder.of(schema.column(index).type(), Math.min(capacity, Batch.TARGET_ROWS));
    }
  }
}
