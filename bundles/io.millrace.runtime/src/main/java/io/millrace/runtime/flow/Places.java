package io.millrace.runtime.flow;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import io.millrace.runtime.engine.Workers;
import io.millrace.runtime.spill.Frames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A row's place is its partition and its number there. Rows carry it through a shuffle by key in
 * one more column, so that the results can be put into the order that one machine would give.
 */
final class Places {
  private static final int ROW_BITS = 36;

  /** Results are put in order for so many rows of the input at a time. */
  private static final int STRETCH_BITS = 14;

  private Places() {}

  static String columnName(Schema schema) {
    String name = "millrace_place";
    while (schema.indexOf(name) >= 0) {
      name += "_";
    }
    return name;
  }

  static Schema added(Schema schema) {
    List<Column> columns = new ArrayList<>(schema.columns());
    columns.add(Column.of(columnName(schema), DataType.LONG));
    return new Schema(columns);
  }

  static long first(int partition) {
    return (long) partition << ROW_BITS;
  }

  /** Returns rows with a value for each, in a schema that has the column. */
  static Batch added(Batch rows, long[] values, Schema placed) {
    Vector places = new LongVector(DataType.LONG, rows.size(), null, values);
    return Batch.lazy(
        placed, rows.size(), index -> index < rows.schema().size() ? rows.column(index) : places);
  }

  static long[] of(Batch rows) {
    return ((LongVector) rows.column(rows.schema().size() - 1)).values();
  }

  /** The key that sends a row back to its partition, along with the others of its stretch. */
  static long stretchKey(long place) {
    long stretch = (place & ((1L << ROW_BITS) - 1)) >>> STRETCH_BITS;
    return (place >>> ROW_BITS) << Workers.ORDER_BITS | stretch;
  }

  /** Returns the rows that a stretch's frames hold for one channel, without their places. */
  static Batch inOrder(List<byte[]> stretch, int channel, Schema schema) {
    Schema placed = added(schema);
    BatchBuilder all = new BatchBuilder(placed);
    stretch.stream()
        .filter(frame -> Frames.channel(frame) == channel)
        .forEach(frame -> all.addAll(Frames.rows(frame, placed)));
    Batch rows = all.build();
    long[] places = of(rows);
    long[] order = new long[rows.size()];
    Arrays.setAll(order, row -> (places[row] & ((1 << STRETCH_BITS) - 1)) << Integer.SIZE | row);
    Arrays.sort(order);
    Batch sorted =
        rows.select(Arrays.stream(order).mapToInt(entry -> (int) entry).toArray(), order.length);
    return Batch.lazy(schema, sorted.size(), sorted::column);
  }
}
