package io.millrace.components.spark;

import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;

/**
 * A table's rows: all, or those with given values in partition columns.
 *
 * @param table as SQL names it
 */
record Slice(Session session, String table, Map<String, String> partition) {
  Slice(Session session, String table) {
    this(session, table, Map.of());
  }

  /** The same partition of another table. */
  Slice in(String other) {
    return new Slice(session, other, partition);
  }

  /** For a FROM clause. A condition can be added with AND. */
  String rows() {
    return table + " WHERE " + (partition.isEmpty() ? "true" : values(" AND "));
  }

  /** For a statement that changes the table. */
  String name() {
    return table + spec();
  }

  private String spec() {
    return partition.isEmpty() ? "" : " PARTITION (" + values(", ") + ")";
  }

  private String values(String between) {
    StringJoiner values = new StringJoiner(between);
    partition.forEach(
        (key, value) ->
            values.add(Sql.quote(key) + " = " + (value == null ? "null" : Sql.literal(value))));
    return values.toString();
  }

  /** Has the session forget which files the table had. */
  void refresh() {
    session.sql("reading " + table, "REFRESH TABLE " + table);
  }

  List<Row> select(String columns, String rest) {
    refresh();
    return session.sql("reading " + table, "SELECT " + columns + " FROM " + rows() + rest);
  }

  long count() {
    return select("count(*)", "").get(0).getLong(0);
  }

  /** The columns that an insert gives: all but those that the partition fixes. */
  List<String> columns() {
    return Catalog.fields(session, table).stream()
        .map(StructField::name)
        .filter(name -> partition.keySet().stream().noneMatch(name::equalsIgnoreCase))
        .toList();
  }

  boolean exists() {
    return Catalog.exists(session, table)
        && (partition.isEmpty()
            || !session.sql("describing " + table, "SHOW PARTITIONS " + name()).isEmpty());
  }

  /** A partition's folder comes before its table's. */
  String folder() {
    return session.sql("describing " + table, "DESCRIBE TABLE EXTENDED " + name()).stream()
        .dropWhile(line -> !line.getString(0).startsWith("# Detailed"))
        .filter(line -> line.getString(0).equals("Location"))
        .map(line -> line.getString(1))
        .findFirst()
        .orElse("");
  }

  void pointAt(String folder) {
    session.sql("altering " + table, "ALTER TABLE " + name() + " SET" + location(folder));
  }

  /**
   * Creates the table and its partition, stored as another is.
   *
   * @param inPlace whether it is to be external, on that other's own folders
   */
  void createLike(Slice model, boolean inPlace) {
    StringJoiner writing = new StringJoiner(", ", " TBLPROPERTIES (", ")").setEmptyValue("");
    Catalog.properties(session, model.table)
        .forEach(
            (key, value) -> {
              if (key.matches("(?i)(parquet|orc)\\..*|compression")) {
                writing.add(Sql.literal(key) + " = " + Sql.literal(value));
              }
            });
    String place = inPlace ? location(new Slice(session, model.table).folder()) : "";
    session.sql(
        "creating a work table beside " + model.table,
        "CREATE TABLE " + table + " LIKE " + model.table + place + writing);
    if (!partition.isEmpty()) {
      session.sql(
          "altering " + table,
          "ALTER TABLE " + table + " ADD" + spec() + (inPlace ? location(model.folder()) : ""));
    }
  }

  void dropPartition() {
    session.sql("altering " + table, "ALTER TABLE " + table + " DROP IF EXISTS" + spec());
  }

  private static String location(String folder) {
    return " LOCATION " + Sql.literal(folder);
  }

  /** The statement that puts rows here: INTO or OVERWRITE. */
  String insert(String how, List<String> columns, String from) {
    return "INSERT %s %s (%s) SELECT %<s FROM %s".formatted(how, name(), Sql.list(columns), from);
  }
}
