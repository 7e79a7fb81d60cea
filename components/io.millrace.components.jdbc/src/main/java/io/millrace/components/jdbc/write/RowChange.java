package io.millrace.components.jdbc.write;

import io.millrace.api.data.Batch;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Applies rows by prepared statements, which every database has. */
final class RowChange implements Change {
  private final Shape shape;
  private final boolean countsOnlyChanges;
  private final RowStatements statements;
  private final RowStatements.Template insert;
  private final RowStatements.Template update;

  RowChange(Session session, Shape shape) {
    this.shape = shape;
    countsOnlyChanges = session.dialect().has(Dialect.Trait.COUNTS_ONLY_CHANGES);
    statements = new RowStatements(session, shape.table(), shape.columns(), shape.key());
    int[] all = new int[shape.columns().size()];
    Arrays.setAll(all, index -> index);
    insert = statements.insert(all);
    update = statements.update(shape.updated(), "");
  }

  @Override
  public Outcome apply(Batch rows) throws SQLException {
    Outcome outcome = new Outcome();
    switch (shape.action()) {
      case INSERT -> outcome.inserted = sum(statements.run(insert, rows));
      case DELETE -> outcome.deleted = sum(statements.run(statements.delete(), rows));
      case UPDATE -> outcome.unmatched.or(update(rows, outcome));
      case UPSERT, INSERT_IF_NOT_EXISTS -> insertMissing(rows, outcome);
    }
    return outcome;
  }

  /** A new key that comes twice is inserted once, and then found in the next round. */
  private void insertMissing(Batch rows, Outcome outcome) throws SQLException {
    for (Batch rest = rows; rest.size() > 0; ) {
      Batch missing = Keys.select(rest, shape.updates() ? update(rest, outcome) : absent(rest));
      BitSet repeats = Keys.repeats(missing, shape.key());
      Batch added = Keys.select(missing, Keys.others(repeats, missing.size()));
      outcome.inserted += sum(statements.run(insert, added));
      if (Keys.mayHideRepeats(added, shape.key())) {
        refuseIfAddedTwice(added);
      }
      rest = Keys.select(missing, repeats);
    }
  }

  private void refuseIfAddedTwice(Batch added) throws SQLException {
    Set<Integer> found = new HashSet<>();
    statements.lookUp(
        added,
        List.of(),
        "",
        (row, match) -> {
          if (!found.add(row)) {
            throw Refusal.repeatedKey();
          }
        });
  }

  /** Returns the rows that found nothing to update. */
  private BitSet update(Batch rows, Outcome outcome) throws SQLException {
    int[] counts = statements.run(update, rows);
    outcome.updated += sum(counts);
    BitSet missing = new BitSet();
    for (int row = 0; row < counts.length; row++) {
      missing.set(row, counts[row] == 0);
    }
    if (countsOnlyChanges && !missing.isEmpty()) {
      missing.and(absent(rows));
    }
    return missing;
  }

  private BitSet absent(Batch rows) throws SQLException {
    BitSet present = new BitSet();
    statements.lookUp(rows, List.of(), "", (row, match) -> present.set(row));
    return Keys.others(present, rows.size());
  }

  static long sum(int[] counts) {
    long sum = 0;
    for (int count : counts) {
      sum += count;
    }
    return sum;
  }
}
