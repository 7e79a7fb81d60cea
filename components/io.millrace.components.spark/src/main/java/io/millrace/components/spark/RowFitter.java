package io.millrace.components.spark;

import io.millrace.api.JobException;
import io.millrace.api.Rejects;
import io.millrace.api.data.Batch;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.ValueException;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Makes Spark's rows of a batch's, and rejects those that a table's columns would alter. */
final class RowFitter implements Serializable {
  private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

  private final boolean allInMilliseconds;
  private final boolean instantsInMilliseconds;
  private final boolean skipsDays;
  private final List<StructField> fields;
  private final List<String> partitionColumns;
  private final List<DataType> types = new ArrayList<>();

  /** Takes the table's column for each of the input's. */
  RowFitter(
      List<StructField> fields, List<String> partitionColumns, Storage storage, Session session) {
    allInMilliseconds = storage.keepsOnlyMilliseconds();
    instantsInMilliseconds =
        session.has("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MILLIS");
    skipsDays =
        storage.skipsDays()
            || Stream.of("parquet.datetime", "parquet.int96", "avro.datetime")
                .anyMatch(kind -> session.has("spark.sql." + kind + "RebaseModeInWrite", "LEGACY"));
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
    if (partitionColumns.contains(field.name())) {
      checkFolderName(value);
    } else {
      checkStored(value);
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

  /** A partition's value is kept only as text, in its folder's name. */
  private static void checkFolderName(Object value) {
    Object name = value;
    if (value instanceof byte[] bytes) {
      String text = new String(bytes, StandardCharsets.UTF_8);
      if (!Arrays.equals(text.getBytes(StandardCharsets.UTF_8), bytes)) {
        throw new ValueException(
            ValueException.DOES_NOT_FIT, "a partition column keeps only bytes that are UTF-8");
      }
      name = text;
    }
    if (name instanceof String text && (text.isEmpty() || text.equals(NULL_PARTITION))) {
      throw new ValueException(
          ValueException.DOES_NOT_FIT,
          (text.isEmpty() ? "empty text" : text) + " would become null in a partition column");
    }
  }

  private void checkStored(Object value) {
    if ((allInMilliseconds || (instantsInMilliseconds && value instanceof Instant))
        && value instanceof TemporalAccessor time
        && time.isSupported(ChronoField.MICRO_OF_SECOND)
        && time.get(ChronoField.MICRO_OF_SECOND) % 1000 != 0) {
      throw new ValueException(
          ValueException.DOES_NOT_FIT,
          ValueException.quote(value) + " is finer than the milliseconds that this table keeps");
    }
    if (skipsDays && HybridCalendar.lacks(value)) {
      throw new ValueException(
          ValueException.DOES_NOT_FIT,
          ValueException.quote(value)
              + " is in the days that this table's calendar skips; write to a Parquet table, without a LEGACY rebase mode");
    }
  }
}
