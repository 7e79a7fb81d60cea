package io.millrace.components.spark;

import io.millrace.api.JobException;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Removes work tables: a run's own when it ends, and those of runs that were killed. */
record Leftovers(Session session, Consumer<String> notes) {
  /** How 0.1.0 marked a table that may hold the only copy of its rows. */
  private static final String KEPT = "millrace.kept";

  /** Looks in a database that is named with its dot, or else in the default one. */
  void sweep(String database) {
    Set<WorkNames> seen = new HashSet<>();
    for (String table : Catalog.tablesLike(session, database, WorkNames.PATTERN)) {
      WorkNames run = WorkNames.parse(database, table);
      if (run == null || !run.hasLapsed() || !seen.add(run)) {
        continue;
      }
      if (isKept(Sql.name(database + table))) {
        notes.accept(
            "an earlier commit to %s did not end well, so %s is kept; drop it once you have checked the table"
                .formatted(run.table(), database + table));
      } else {
        remove(run);
      }
    }
  }

  /** A table that this user may not read is another's to remove. */
  private boolean isKept(String table) {
    try {
      return Catalog.properties(session, table).containsKey(KEPT);
    } catch (JobException e) {
      return true;
    }
  }

  /** Drops a run's tables, unless its commit is unsettled. */
  void remove(WorkNames run) {
    try {
      if (Journal.describes(session, run)) {
        return;
      }
      if (Catalog.exists(session, run.twin())) { // Its journal was dropped by hand.
        notes.accept(
            "table %s may lie in the folder of %s; drop that and %s once it does not"
                .formatted(run.table(), run.work(), run.twin()));
        return;
      }
      if (Catalog.exists(session, run.retired())) {
        if (Catalog.exists(session, run.work()) && !Catalog.exists(session, run.target())) {
          Catalog.rename(session, run.retired(), run.target());
        } else {
          Catalog.drop(session, run.retired());
        }
      }
      Catalog.drop(session, run.work());
    } catch (JobException e) {
      notes.accept("a work table is left for the next run to remove: " + e.getMessage());
    }
  }
}
