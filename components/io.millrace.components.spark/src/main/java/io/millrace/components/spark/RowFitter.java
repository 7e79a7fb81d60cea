package io.millrace.components.spark;

import io.millrace.api.JobException;
import io.millrace.api.Rejects;
import io.millrace.api.data.Batch;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.ValueException;
import java.io.Serializable;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Makes Spark's rows of a batch's, and rejects those that a table's columns would alter. */
final class RowFitter implements Serializable {
  private final List<StructField> fields;
  private final Set<String> partitionColumns;
  private final List<DataType> types = new ArrayList<>();

  /** Takes the table's column for each of the input's. */
  RowFitter(List<StructField> fields, Set<String> partitionColumns) {
    this.fields = fields;
    this.partitionColumns = partitionColumns;
    for (StructField field : fields) {
      DataType type = SparkTypes.of(field);
      if (type.kind() == Kind.DOCUMENT) {
        throw new JobException(
            "column "
                + field.name()
                + " has Spark's type "
                + field.dataType().simpleString()
                + ", which cannot be written; use a STRING column, which takes JSON");
      }
      types.add(type);
    }
  }

  List<Row> fit(Batch batch, Rejects rejects) {
    List<Row> rows = new ArrayList<>(batch.size());
    for (int row = 0; row < batch.size(); row++) {
      @Nullable Object[] values = batch.row(row);
      int column = 0;
      try {
        for (; column < values.length; column++) {
          values[column] = fit(values[column], column);
        }
        rows.add(RowFactory.create(values));
      } catch (ValueException e) {
        rejects.reject(batch, row, e.code(), e.in(batch.schema().column(column)).getMessage());
      }
    }
    return rows;
  }

  /** Returns the rows that fit, as they are. */
  Batch fitting(Batch batch, Rejects rejects) {
    BitSet kept = new BitSet();
    kept.set(0, batch.size());
    fit(
        batch,
        (rows, row, code, message) -> {
          kept.clear(row);
          rejects.reject(rows, row, code, message);
        });
    return batch.select(kept.stream().toArray(), kept.cardinality());
  }

  private @Nullable Object fit(@Nullable Object given, int column) {
    StructField field = fields.get(column);
    if (given == null) {
      if (!field.nullable()) {
        throw ValueException.required();
      }
      return null;
    }
    Object value = SparkTypes.convert(given, types.get(column));
    if (value instanceof TemporalAccessor time
        && time.isSupported(ChronoField.NANO_OF_SECOND)
        && time.get(ChronoField.NANO_OF_SECOND) % 1000 != 0) {
      throw new ValueException(
          ValueException.DOES_NOT_FIT,
          ValueException.quote(given) + " is finer than the microseconds that Spark keeps");
    }
    if (value instanceof String text && text.isEmpty() && partitionColumns.contains(field.name())) {
      throw new ValueException(
          ValueException.DOES_NOT_FIT, "empty text would become null in a partition column");
    }
    if (value instanceof Short number && field.dataType().typeName().equals("byte")) {
      if (number.byteValue() != number) {
        throw new ValueException(
            ValueException.DOES_NOT_FIT, ValueException.quote(given) + " does not fit TINYINT");
      }
      return number.byteValue();
    }
    return value;
  }
}
