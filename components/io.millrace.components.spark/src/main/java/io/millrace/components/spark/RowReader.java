package io.millrace.components.spark;

import io.millrace.api.Output;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.support.text.Json;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Makes batches of a {@link Query}'s rows, and rejects those that do not fit the schema. */
record RowReader(Schema schema, List<StructField> fields, String source) {
  /** Emits rows, of which the first has the given number in its source. */
  void emit(Iterator<Row> rows, long first, Output output) {
    BatchBuilder batch = new BatchBuilder(schema, Batch.TARGET_ROWS);
    @Nullable Object[] values = new Object[schema.size()];
    for (long number = first; rows.hasNext(); number++) {
      Row row = rows.next();
      try {
        convert(row, values);
        batch.addRow(values);
      } catch (ValueException e) {
        List<@Nullable Object> record = new ArrayList<>();
        for (int index = 0; index < values.length; index++) {
          record.add(valueAt(row, index));
        }
        output.rejectRecord(values, e.code(), e.getMessage(), Json.format(record), source, number);
      }
      if (batch.isFull()) {
        output.emit(batch.build());
      }
    }
    output.emit(batch.build());
  }

  /** Fills in every value that fits before it throws for the first that does not. */
  private void convert(Row row, @Nullable Object[] values) {
    ValueException fault = null;
    for (int index = 0; index < values.length; index++) {
      Object value = valueAt(row, index);
      try {
        values[index] =
            value == null ? null : SparkTypes.convert(value, schema.column(index).type());
      } catch (ValueException e) {
        values[index] = null;
        fault = fault == null ? e.in(schema.column(index)) : fault;
      }
    }
    if (fault != null) {
      throw fault;
    }
  }

  private @Nullable Object valueAt(Row row, int index) {
    return Transit.received(row.get(index), fields.get(index).dataType());
  }
}
