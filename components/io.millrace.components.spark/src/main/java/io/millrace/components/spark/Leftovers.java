package io.millrace.components.spark;

import io.millrace.api.JobException;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Removes work tables: a run's own when it ends, and those of runs that were killed. */
record Leftovers(Session session, Consumer<String> notes) {
  private static final String KEPT = "millrace.kept";

  /** Looks in a database that is named with its dot, or else in the default one. */
  void sweep(String database) {
    Set<WorkNames> seen = new HashSet<>();
    for (String table : Catalog.tablesLike(session, database, WorkNames.PATTERN)) {
      WorkNames run = WorkNames.parse(database, table);
      if (run == null || !run.hasLapsed() || !seen.add(run)) {
        continue;
      }
      if (isKept(Catalog.name(null, database + table))) {
        notes.accept(
            "an earlier commit to %s did not end well, so %s is kept; drop it once you have checked the table"
                .formatted(run.table(), database + table));
      } else {
        remove(run);
      }
    }
  }

  /** Keeps later runs from dropping a table that may hold the only copy of its rows. */
  void keep(String table) {
    session.sql(
        "marking " + table,
        "ALTER TABLE " + table + " SET TBLPROPERTIES ('" + KEPT + "' = 'true')");
  }

  /** A table that this user may not read is another's to remove. */
  private boolean isKept(String table) {
    try {
      return Catalog.details(session, table).getOrDefault("Table Properties", "").contains(KEPT);
    } catch (JobException e) {
      return true;
    }
  }

  /** Drops a run's tables, after undoing the first of its two renames if that stands alone. */
  void remove(WorkNames run) {
    try {
      if (Catalog.exists(session, run.retired())) {
        if (Catalog.exists(session, run.work()) && !Catalog.exists(session, run.target())) {
          Catalog.rename(session, run.retired(), run.target());
        } else {
          drop(run.retired());
        }
      }
      drop(run.work());
    } catch (JobException e) {
      notes.accept("a work table is left for the next run to remove: " + e.getMessage());
    }
  }

  private void drop(String table) {
    session.sql("dropping " + table, "DROP TABLE IF EXISTS " + table);
  }
}
