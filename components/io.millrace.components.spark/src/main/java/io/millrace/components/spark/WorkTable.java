package io.millrace.components.spark;

import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.spread.Shareable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The table that a SparkOutput's rows wait in. */
final class WorkTable {
  private final Session session;
  private final String name;
  private final String label;
  private final Layout layout;
  private final List<StructField> fields;
  private final RowFitter fitter;
  private long rows;

  /**
   * How its files are stored.
   *
   * @param constants the partition columns that the input lacks, with their values
   */
  private record Layout(String format, List<String> partitionBy, Map<String, String> constants) {}

  private WorkTable(
      Session session,
      String name,
      String label,
      Layout layout,
      List<StructField> fields,
      RowFitter fitter) {
    this.session = session;
    this.name = name;
    this.label = label;
    this.layout = layout;
    this.fields = fields;
    this.fitter = fitter;
  }

  /** Creates one that is to become the target. */
  static WorkTable ofNewTable(
      Session session, String name, SparkOutput.Settings settings, Schema input) {
    StringJoiner columns = new StringJoiner(", ", " (", ")");
    for (Column column : input.columns()) {
      columns.add(
          Catalog.quote(column.name())
              + " "
              + SparkTypes.declare(column.type(), settings.hiveTypes()));
    }
    settings.partition().keySet().forEach(key -> columns.add(Catalog.quote(key) + " STRING"));
    List<String> partitionBy = new ArrayList<>(settings.partition().keySet());
    partitionBy.addAll(settings.partitionBy());
    String partitioning =
        partitionBy.isEmpty() ? "" : " PARTITIONED BY (" + Catalog.list(partitionBy) + ")";
    session.sql(
        "creating " + settings.label(),
        "CREATE TABLE " + name + columns + " USING " + settings.format() + partitioning);
    List<StructField> fields = fieldsOf(input, Catalog.fields(session, name), settings.label());
    return new WorkTable(
        session,
        name,
        settings.label(),
        new Layout(settings.format().toString(), partitionBy, settings.partition()),
        fields,
        new RowFitter(fields, Set.copyOf(partitionBy), settings.format().toString()));
  }

  /** Creates one whose rows are to be copied into a target. */
  static WorkTable beside(Session session, String name, String target, String label, Schema input) {
    List<StructField> fields = fieldsOf(input, Catalog.fields(session, target), label);
    StringJoiner columns = new StringJoiner(", ", " (", ")");
    fields.forEach(
        field -> columns.add(Catalog.quote(field.name()) + " " + field.dataType().sql()));
    WorkTable table =
        new WorkTable(
            session,
            name,
            label,
            new Layout("PARQUET", List.of(), Map.of()),
            fields,
            new RowFitter(
                fields,
                Catalog.partitionColumns(session, target),
                Catalog.storage(Catalog.details(session, target))));
    session.sql(
        "creating a work table beside " + label,
        "CREATE TABLE " + name + columns + " USING PARQUET");
    return table;
  }

  private static List<StructField> fieldsOf(Schema input, List<StructField> all, String label) {
    return input.names().stream().map(column -> Catalog.field(all, column, label)).toList();
  }

  RowFitter fitter() {
    return fitter;
  }

  List<String> columns() {
    return fields.stream().map(StructField::name).toList();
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
    session.call(
        "writing " + label,
        () -> {
          Dataset<Row> frame = source.get();
          for (Map.Entry<String, String> constant : layout.constants().entrySet()) {
            frame = frame.withColumn(constant.getKey(), functions.lit(constant.getValue()));
          }
          frame
              .write()
              .format(layout.format())
              .mode("append")
              .partitionBy(layout.partitionBy().toArray(new String[0]))
              .saveAsTable(name);
          return frame;
        });
    rows += count;
  }
}
