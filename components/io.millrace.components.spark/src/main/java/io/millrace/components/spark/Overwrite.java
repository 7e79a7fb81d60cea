package io.millrace.components.spark;

import io.millrace.api.JobException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.Row;

/**
 * Replaces the rows of several partitions where they lie, which no metastore can do in one step.
 * The journal's rows list the old files, so that a later run can tell how far it came, and whether
 * anything else has written to the table since.
 */
record Overwrite(Copy copy) implements Commit {
  private static final String FILES = "DISTINCT input_file_name()";

  private Slice target() {
    return copy.target();
  }

  private Slice journal() {
    return new Slice(target().session(), Journal.nameFor(copy.names().table()));
  }

  @Override
  public Map<String, String> prepare() {
    target().refresh();
    target()
        .session()
        .sql(
            "listing the files of " + target().table(),
            "INSERT INTO %s SELECT %s FROM %s"
                .formatted(journal().table(), FILES, target().rows()));
    return Map.of();
  }

  @Override
  public void run(Map<String, String> facts) {
    Map<String, String> details = Catalog.details(target().session(), target().table());
    if ("Catalog".equals(details.get("Partition Provider"))) {
      copy.replacePartitions();
    } else {
      copy.replaceAll();
    }
    if (!copy.isWhole()) {
      dropOldPartitions(Storage.of(details).external());
      copy.requireWhole();
    }
  }

  private void dropOldPartitions(boolean external) {
    Session session = target().session();
    List<String> keys = Catalog.partitionColumns(session, target().table());
    if (keys.isEmpty()) {
      return;
    }

    String values =
        keys.stream()
            .map(key -> "string(" + Sql.quote(key) + ")")
            .collect(Collectors.joining(", ", "DISTINCT ", ""));
    for (Row row : target().select(values, " AND NOT " + copy.isOwnRow())) {
      Map<String, String> partition = new LinkedHashMap<>();
      for (int index = 0; index < keys.size(); index++) {
        partition.put(keys.get(index), row.getString(index));
      }
      Slice old = new Slice(session, target().table(), partition);
      if (external) { // Its files would stay, and show again when the partition is next written.
        List<String> columns = old.columns();
        String none =
            columns.stream()
                .map(column -> "null AS " + Sql.quote(column))
                .collect(Collectors.joining(", ", "(SELECT ", ") WHERE false"));
        session.sql("emptying " + old.name(), old.insert("OVERWRITE", columns, none));
      }
      old.dropPartition();
    }
  }

  @Override
  public boolean settle(Map<String, String> facts) {
    if (!Catalog.exists(target().session(), target().table())) {
      return false;
    }
    Set<String> old = texts(journal().select("*", ""));
    Set<String> present = texts(target().select(FILES, ""));
    if (Collections.disjoint(present, old) && copy.hasArrived()) {
      copy.removeStaging();
      return true;
    }
    // Through Connect, only another overwrite removes a file.
    boolean untouched = !old.isEmpty() && present.equals(old);
    if (target().session().isConnect() ? untouched : present.containsAll(old)) {
      copy.removeFiles();
      return false;
    }
    for (String file : present) {
      if (!old.contains(file) && !copy.isOwnFile(file)) {
        throw new JobException(
            "it may hold only a part of its rows, and something else has written to it since (%s); the rows of that commit are in %s"
                .formatted(file, copy.names().work()));
      }
    }
    copy.removeFiles();
    run(facts);
    return true;
  }

  private static Set<String> texts(List<Row> rows) {
    return rows.stream().map(row -> row.getString(0)).collect(Collectors.toSet());
  }
}
