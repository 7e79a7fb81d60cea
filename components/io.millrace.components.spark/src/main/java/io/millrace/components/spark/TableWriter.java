package io.millrace.components.spark;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.api.Rejects;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.data.Batch;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.ValueException;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Fits rows to a table's columns, and hands them to Spark some megabytes at a time. */
final class TableWriter implements Sink.Writer<TableWriter.Encoded> {
  private static final long BYTES_PER_FILE =
      Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 64);

  private final TableChange change;
  private final List<DataType> types = new ArrayList<>();
  private List<Row> waiting = new ArrayList<>();
  private long waitingBytes;

  record Encoded(List<Row> rows, long bytes) {}

  private TableWriter(TableChange change) {
    this.change = change;
    for (StructField field : change.fields()) {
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

  static Sink.Writer<?> open(SparkOutput.Settings settings, SinkContext context) throws Exception {
    Session session = Session.of(settings.spark(), context);
    String table =
        Catalog.name(
            settings.table().contains(".")
                ? settings.schemaName()
                : requireNonNullElse(settings.schemaName(), "default"),
            settings.table());
    List<Object> key = List.of(session, table.toLowerCase(Locale.ROOT));
    String owner = context.sharedInSubjob(key, String.class, context::componentId);
    if (!owner.equals(context.componentId())) {
      throw new JobException(
          owner
              + " writes table "
              + settings.table()
              + " too; link both inputs to one SparkOutput");
    }
    context.excludeOtherIterations();
    TableChange change =
        context.transaction(
            key, TableChange.class, () -> new TableChange(session, settings, context));
    change.begin(context.input());
    return new TableWriter(change);
  }

  @Override
  public Encoded encode(Batch batch, Rejects rejects) {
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
    return new Encoded(rows, batch.bytes());
  }

  private @Nullable Object fit(@Nullable Object given, int column) {
    StructField field = change.fields().get(column);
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
    if (value instanceof String text && text.isEmpty() && change.isPartitionedBy(field)) {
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

  @Override
  public void write(Encoded encoded, Rejects rejects) {
    waiting.addAll(encoded.rows());
    waitingBytes += encoded.bytes();
    if (waitingBytes >= BYTES_PER_FILE) {
      end(rejects);
    }
  }

  @Override
  public void end(Rejects rejects) {
    if (!waiting.isEmpty()) {
      change.add(waiting);
    }
    waiting = new ArrayList<>();
    waitingBytes = 0;
  }
}
