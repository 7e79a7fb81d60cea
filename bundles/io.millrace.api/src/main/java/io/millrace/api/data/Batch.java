package io.millrace.api.data;

import static java.util.Objects.requireNonNull;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Some rows, column by column. A batch never changes, and builds a column only when it is first
 * asked for, so selecting rows costs nothing for the columns that nobody reads.
 */
public final class Batch {
  /** How many rows a batch should have: enough to amortise a call, few enough for the cache. */
  public static final int TARGET_ROWS = 4096;

  /** A batch of wide rows should end at about this many bytes instead. */
  public static final int TARGET_BYTES = 1 << 20;

  private final Schema schema;
  private final int size;
  private final @Nullable Vector[] columns;
  private final @Nullable IntFunction<Vector> builder;

  private Batch(
      Schema schema, int size, @Nullable Vector[] columns, @Nullable IntFunction<Vector> builder) {
    this.schema = schema;
    this.size = size;
    this.columns = columns;
    this.builder = builder;
  }

  public static Batch of(Schema schema, int size, Vector... columns) {
    if (columns.length != schema.size()) {
      throw new IllegalArgumentException(columns.length + " vectors for " + schema);
    }
    return new Batch(schema, size, columns, null);
  }

  /** A batch whose columns are built on demand, on any thread, by a function that cannot fail. */
  public static Batch lazy(Schema schema, int size, IntFunction<Vector> builder) {
    return new Batch(schema, size, new Vector[schema.size()], builder);
  }

  public Schema schema() {
    return schema;
  }

  public int size() {
    return size;
  }

  public Vector column(int index) {
    // Two threads may both build a column. That is harmless: a vector's fields are final.
    Vector column = columns[index];
    if (column == null) {
      column = requireNonNull(builder).apply(index);
      columns[index] = column;
    }
    return column;
  }

  /**
   * Returns the first {@code count} of the given rows, in that order. A row of -1 is all nulls. The
   * array becomes the new batch's, and must not change.
   */
  public Batch select(int[] rows, int count) {
    return lazy(schema, count, index -> column(index).select(rows, count));
  }

  /** Returns the same rows under a schema that has the same types. */
  @SuppressWarnings("ReferenceEquality") // Only a short cut.
  public Batch withSchema(Schema other) {
    return other == schema ? this : new Batch(other, size, columns, builder);
  }

  /** Returns the rows from {@code from} up to, but not including, {@code to}. */
  public Batch slice(int from, int to) {
    if (from == 0 && to == size) {
      return this;
    }
    int[] rows = new int[to - from];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = from + i;
    }
    return select(rows, rows.length);
  }

  /** Returns one row's Java values. */
  public @Nullable Object[] row(int row) {
    @Nullable Object[] values = new Object[columns.length];
    for (int index = 0; index < values.length; index++) {
      values[index] = column(index).get(row);
    }
    return values;
  }

  /** Roughly the heap that a copy of these rows takes. It builds every column. */
  public long bytes() {
    long total = 0;
    for (int index = 0; index < columns.length; index++) {
      total += column(index).bytes();
    }
    return total;
  }
}
