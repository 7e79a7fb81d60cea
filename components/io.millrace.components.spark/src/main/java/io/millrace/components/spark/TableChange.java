package io.millrace.components.spark;

import io.millrace.api.JobException;
import io.millrace.api.SinkContext;
import io.millrace.api.TableAction;
import io.millrace.api.Transaction;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * The change to one table. Rows go to a work table beside it. At the commit, that becomes the table
 * if a new one is wanted, and is copied into it otherwise.
 */
final class TableChange implements Transaction {
  private static final Pattern TEXT_STORAGE =
      Pattern.compile("(?i)csv|text|.*(LazySimpleSerDe|OpenCSVSerde)");

  private final Session session;
  private final SparkOutput.Settings settings;
  private final String label;
  private final String target;
  private final String work;
  private final String retired;
  private final boolean exists;
  private final boolean creates;
  private final List<StructField> fields = new ArrayList<>();
  private final Set<String> partitionColumns = new HashSet<>();
  private boolean keepsWork;
  private long rows;

  TableChange(Session session, SparkOutput.Settings settings, SinkContext context) {
    this.session = session;
    this.settings = settings;
    label = "table " + settings.table();
    target = Catalog.name(settings.schemaName(), settings.table());
    String sibling =
        settings.table() + "_mr_" + Long.toHexString(ThreadLocalRandom.current().nextLong());
    work = Catalog.name(settings.schemaName(), sibling);
    retired = Catalog.name(settings.schemaName(), sibling + "_old");
    TableAction action = settings.actionOnTable();
    if (!action.createsMissingTable()) {
      Catalog.requireTable(
          session,
          settings.schemaName(),
          settings.table(),
          "; set actionOnTable: createIfNotExists to create it");
    }
    exists = Catalog.exists(session, target);
    if (exists && action == TableAction.CREATE) {
      throw new JobException(label + " exists already; choose another actionOnTable");
    }
    if (exists && action.discardsRows()) {
      context.discardsRowsOf(label);
    }
    creates = !exists || (action.discardsRows() && action != TableAction.TRUNCATE);
    if (exists) {
      checkStorage();
    }
  }

  /** Creates the work table. It is apart from the constructor so that a failure is aborted. */
  void begin(Schema input) {
    StringJoiner columns = new StringJoiner(", ", " (", ")");
    if (creates) {
      for (Column column : input.columns()) {
        columns.add(
            Catalog.quote(column.name())
                + " "
                + SparkTypes.declare(column.type(), settings.hiveTypes()));
      }
      partitionColumns.addAll(settings.partitionBy());
      String partitioning =
          partitionColumns.isEmpty()
              ? ""
              : " PARTITIONED BY (" + list(settings.partitionBy()) + ")";
      session.sql(
          "creating " + label,
          "CREATE TABLE " + work + columns + " USING " + settings.format() + partitioning);
    }
    List<StructField> all = Catalog.fields(session, creates ? work : target);
    for (Column column : input.columns()) {
      fields.add(Catalog.field(all, column.name(), label));
    }
    if (!creates) {
      session.call(
          "describing " + label,
          () -> {
            for (Row column : session.spark().sql("DESCRIBE TABLE " + target).collectAsList()) {
              // The partition columns are listed again, below a heading.
              if (column.getString(0).startsWith("#") || !partitionColumns.isEmpty()) {
                partitionColumns.add(column.getString(0));
              }
            }
            return partitionColumns;
          });
      fields.forEach(
          field -> columns.add(Catalog.quote(field.name()) + " " + field.dataType().sql()));
      session.sql(
          "creating a work table beside " + label,
          "CREATE TABLE " + work + columns + " USING PARQUET");
    }
  }

  /** Text files would mix null up with empty text, and rows with line breaks. */
  private void checkStorage() {
    Map<String, String> details = details(target);
    if ("VIEW".equals(details.get("Type"))) {
      throw new JobException(settings.table() + " is a view; name a table");
    }
    String provider = details.getOrDefault("Provider", "");
    String storage =
        provider.equalsIgnoreCase("hive") ? details.getOrDefault("Serde Library", "") : provider;
    if (!creates && TEXT_STORAGE.matcher(storage).matches()) {
      throw new JobException(
          label
              + " is stored as text, which would alter some values; write to a Parquet or ORC table, or to its folder with HdfsOutput");
    }
  }

  private Map<String, String> details(String table) {
    Map<String, String> details = new HashMap<>();
    for (Row line : session.sql("describing " + label, "DESCRIBE TABLE EXTENDED " + table)) {
      details.put(line.getString(0), line.getString(1));
    }
    return details;
  }

  private static String list(List<String> names) {
    return String.join(", ", names.stream().map(Catalog::quote).toList());
  }

  /** The table's column for each of the input's. */
  List<StructField> fields() {
    return fields;
  }

  boolean isPartitionedBy(StructField field) {
    return partitionColumns.contains(field.name());
  }

  void add(List<Row> some) {
    StructField[] nullable =
        fields.stream()
            .map(
                field ->
                    org.apache.spark.sql.types.DataTypes.createStructField(
                        field.name(), field.dataType(), true))
            .toArray(StructField[]::new);
    session.call(
        "writing " + label,
        () -> {
          session
              .frameOf(some, new StructType(nullable))
              .coalesce(1)
              .write()
              .format(creates ? settings.format().toString() : "PARQUET")
              .mode("append")
              .partitionBy(
                  (creates ? settings.partitionBy() : List.<String>of()).toArray(new String[0]))
              .saveAsTable(work);
          return some;
        });
    rows += some.size();
  }

  @Override
  public void prepare() {
    long stored = count(work);
    if (stored != rows) {
      throw new JobException(
          "Spark shows "
              + stored
              + " of the "
              + rows
              + " rows written; its warehouse must be on a file system that the driver and all executors share");
    }
  }

  private long count(String table) {
    return session
        .sql("counting the rows of " + label, "SELECT count(*) FROM " + table)
        .get(0)
        .getLong(0);
  }

  @Override
  public void commit() {
    String folder = creates ? details(work).getOrDefault("Location", "") : "";
    if (!creates) {
      copy();
    } else if (exists) {
      rename(target, retired);
      try {
        rename(work, target);
      } catch (JobException e) {
        rename(retired, target);
        throw e;
      }
    } else {
      rename(work, target);
    }
    if (creates) {
      followFiles(folder);
    }
    try {
      drop(creates ? retired : work);
    } catch (JobException e) {
      throw new OutcomeUnknown(label + " has its rows, but then " + e.getMessage(), e);
    }
  }

  /**
   * Spark takes it that a rename moves a table's files. Hive leaves them where they are unless they
   * lie in what it takes for the database's folder, and the table then looks empty.
   */
  private void followFiles(String folder) {
    try {
      if (count(target) != rows) {
        String literal = folder.replace("\\", "\\\\").replace("'", "\\'");
        session.sql("moving " + label, "ALTER TABLE " + target + " SET LOCATION '" + literal + "'");
        if (count(target) != rows) {
          throw new JobException(label + " does not show its new rows");
        }
      }
    } catch (JobException e) {
      throw new OutcomeUnknown(e.getMessage() + "; they were written to " + folder, e);
    }
  }

  private void copy() {
    boolean replaces = settings.actionOnTable() == TableAction.TRUNCATE;
    String columns = list(fields.stream().map(StructField::name).toList());
    try {
      session.sql(
          "writing " + label,
          "INSERT "
              + (replaces ? "OVERWRITE " : "INTO ")
              + target
              + " ("
              + columns
              + ") SELECT "
              + columns
              + " FROM "
              + work);
      if (replaces && count(target) != rows) {
        throw new JobException(
            label + " kept partitions that the new rows do not replace; drop those");
      }
    } catch (JobException e) {
      keepsWork = true;
      throw new OutcomeUnknown(e.getMessage() + "; the new rows are kept in " + work, e);
    }
  }

  private void rename(String from, String to) {
    session.sql("renaming " + from, "ALTER TABLE " + from + " RENAME TO " + to);
  }

  private void drop(String table) {
    session.sql("dropping " + table, "DROP TABLE IF EXISTS " + table);
  }

  @Override
  public void abort() {
    if (!keepsWork) {
      drop(work);
    }
  }
}
