package io.millrace.components.spark;

import io.millrace.api.JobException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;

/** Copies a work table's rows into files that can be told from all others by their names. */
record Copy(Slice target, WorkNames names) {
  private Slice work() {
    return new Slice(target.session(), names.work());
  }

  void add() {
    insert("INTO", "static");
  }

  void replaceAll() {
    insert("OVERWRITE", "static");
  }

  /** Replaces only the partitions that it has rows for, and those once all files are written. */
  void replacePartitions() {
    insert("OVERWRITE", "dynamic");
  }

  private void insert(String how, String partitions) {
    List<String> columns = target.in(names.work()).columns();
    // Jobs share the attempt 0 unless told otherwise, and would commit a killed one's files too.
    int attempt = ThreadLocalRandom.current().nextInt(1, Integer.MAX_VALUE);
    target
        .session()
        .sql(
            "writing " + names.target(),
            target.insert(how, columns, names.work()),
            Map.of(
                "spark.sql.sources.partitionOverwriteMode",
                partitions,
                "mapreduce.output.basename",
                names.filePrefix(),
                "mapreduce.job.application.attempt.id",
                Integer.toString(attempt)));
  }

  /** Whether the target has as many rows as the work table. */
  boolean isWhole() {
    return target.count() == work().count();
  }

  /** How many of its rows the target shows. */
  long arrived() {
    return target.select("count(*)", " AND " + isOwnRow()).get(0).getLong(0);
  }

  boolean hasArrived() {
    return arrived() == work().count();
  }

  void requireWhole() {
    if (!isWhole()) {
      throw new JobException(names.target() + " does not show the rows that were written to it");
    }
  }

  boolean isOwnFile(String path) {
    return path.contains("/" + names.filePrefix());
  }

  /** The same, as a condition in SQL. */
  String isOwnRow() {
    return "contains(input_file_name(), " + Sql.literal("/" + names.filePrefix()) + ")";
  }

  private Folder folder() {
    return new Folder(target.session(), new Slice(target.session(), target.table()).folder());
  }

  /** Connect gives no way to a file, so there this and {@link #removeFiles} do nothing. */
  void removeStaging() {
    if (!target.session().isConnect()) {
      folder().removeFiles(name -> false);
    }
  }

  void removeFiles() {
    Session session = target.session();
    if (!session.isConnect()) {
      Predicate<String> own = name -> name.startsWith(names.filePrefix());
      folder().removeFiles(own);
      // A partition may lie outside its table's folder.
      for (var row : target.select("DISTINCT input_file_name()", " AND " + isOwnRow())) {
        Folder.around(session, row.getString(0)).removeFiles(own);
      }
    }
  }
}
