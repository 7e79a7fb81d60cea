package io.millrace.components.jdbc.write;

import io.millrace.api.RunContext;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** What some rows did to their table. */
public final class Outcome {
  public static final String INSERTED = "NB_LINE_INSERTED";
  public static final String UPDATED = "NB_LINE_UPDATED";
  public static final String DELETED = "NB_LINE_DELETED";

  long inserted;
  long updated;
  long deleted;

  /** The rows of an update that found no row with their key. */
  final BitSet unmatched = new BitSet();

  /** The rows that were refused by themselves, while the others were applied. */
  final Map<Integer, SQLException> refused = new HashMap<>();

  void add(Outcome other) {
    inserted += other.inserted;
    updated += other.updated;
    deleted += other.deleted;
  }

  /** Has the counters show these numbers, unless the subjob fails. */
  void reportOnCommit(RunContext context) {
    context.afterCommit(
        () -> {
          report(context, INSERTED, inserted);
          report(context, UPDATED, updated);
          report(context, DELETED, deleted);
        });
  }

  private static void report(RunContext context, String counter, long rows) {
    if (rows > 0) {
      context.count(counter, rows);
    }
  }
}
