package io.millrace.components.spark;

import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.spread.Shareable;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The table that a SparkOutput's rows wait in. */
final class WorkTable {
  private final Session session;
  private final Slice slice;
  private final String label;
  private final List<StructField> fields;
  private final RowFitter fitter;
  private long rows;

  /** Takes the table that the rows must fit in the end. */
  private WorkTable(Slice slice, String model, Storage storage, String label, Schema input) {
    this.slice = slice;
    this.label = label;
    session = slice.session();
    List<StructField> all = Catalog.fields(session, model);
    fields = input.names().stream().map(column -> Catalog.field(all, column, label)).toList();
    fitter = new RowFitter(fields, Catalog.partitionColumns(session, model), storage, session);
  }

  /** Creates one that is to become the target. */
  static WorkTable ofNewTable(Slice work, SparkOutput.Settings settings, Schema input) {
    StringJoiner columns = new StringJoiner(", ", " (", ")");
    for (Column column : input.columns()) {
      columns.add(
          Sql.quote(column.name()) + " " + SparkTypes.declare(column.type(), settings.hiveTypes()));
    }
    settings.partition().keySet().forEach(key -> columns.add(Sql.quote(key) + " STRING"));
    List<String> partitionBy = new ArrayList<>(settings.partition().keySet());
    partitionBy.addAll(settings.partitionBy());
    String partitioning =
        partitionBy.isEmpty() ? "" : " PARTITIONED BY (" + Sql.list(partitionBy) + ")";
    work.session()
        .sql(
            "creating " + settings.label(),
            "CREATE TABLE "
                + work.table()
                + columns
                + " USING "
                + settings.format()
                + partitioning);
    Storage storage = new Storage(settings.format().name(), false);
    return new WorkTable(work, work.table(), storage, settings.label(), input);
  }

  /**
   * Creates one whose rows are to be copied into a target.
   *
   * @param standsIn whether the target must be able to read its files; else it is one plain folder
   */
  static WorkTable beside(
      Slice work, Slice target, Storage storage, boolean standsIn, String label, Schema input) {
    Slice slice = standsIn ? work : new Slice(work.session(), work.table());
    WorkTable table = new WorkTable(slice, target.table(), storage, label, input);
    if (standsIn) {
      work.createLike(target, false);
      return table;
    }
    StringJoiner columns = new StringJoiner(", ", " (", ")");
    table.fields.forEach(
        field -> columns.add(Sql.quote(field.name()) + " " + field.dataType().sql()));
    work.session()
        .sql(
            "creating a work table beside " + label,
            "CREATE TABLE " + work.table() + columns + " USING PARQUET");
    return table;
  }

  RowFitter fitter() {
    return fitter;
  }

  long rows() {
    return rows;
  }

  void add(List<Row> some) {
    append(() -> session.frameOf(some, type()).coalesce(1), some.size());
  }

  void add(Shareable.KeptRows kept) {
    append(() -> KeptFrame.of(kept, fitter, type(), session.spark()), kept.count());
  }

  private StructType type() {
    return new StructType(
        fields.stream()
            .map(field -> DataTypes.createStructField(field.name(), field.dataType(), true))
            .toArray(StructField[]::new));
  }

  /** Spark's commit protocol takes the files of one attempt at each task. */
  private void append(Supplier<Dataset<Row>> source, long count) {
    String view = "millrace_" + UUID.randomUUID().toString().replace('-', '_');
    List<String> columns = fields.stream().map(StructField::name).toList();
    session.call(
        "writing " + label,
        () -> {
          source.get().createOrReplaceTempView(view);
          try {
            return session.spark().sql(slice.insert("INTO", columns, view)).collectAsList();
          } finally {
            session.spark().catalog().dropTempView(view);
          }
        });
    rows += count;
  }
}
