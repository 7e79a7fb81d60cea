package io.millrace.components.jdbc.write;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.data.Batch;
import io.millrace.components.jdbc.connect.Database;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.dialect.Dialect.Trait;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Applies rows under savepoints, and narrows a refusal down to the row that caused it. */
final class Isolator {
  static final String NOT_FOUND = "KEY_NOT_FOUND";

  /** Fewer rows than this are not worth a bulk load's fixed costs. */
  static final int FEWEST_IN_BULK = 256;

  private final Session session;
  private final Dialect dialect;
  private final Change rowByRow;
  private final int batchSize;
  private final boolean rejectUnmatched;
  private final Outcome total = new Outcome();

  /** Marks the present state. After a rollback it does so again, which saves a round trip. */
  private @Nullable Savepoint savepoint;

  Isolator(Session session, Change rowByRow, int batchSize, boolean rejectUnmatched) {
    this.session = session;
    this.rowByRow = rowByRow;
    this.rejectUnmatched = rejectUnmatched;
    dialect = session.dialect();
    this.batchSize = dialect.has(Trait.EMBEDDED) && needsNoSavepoint(rowByRow, 1) ? 1 : batchSize;
  }

  Outcome total() {
    return total;
  }

  /** Applies all of a chunk by prepared statements. */
  void apply(Chunk chunk) throws SQLException {
    int[] all = new int[chunk.size()];
    Arrays.setAll(all, row -> row);
    apply(chunk, chunk.merged(), all);
  }

  /** The same, in another order. */
  void apply(Chunk chunk, Batch merged, int[] order) throws SQLException {
    isolate(chunk, merged, order, null, batchSize);
    settle();
  }

  /**
   * Applies some rows in order, in windows that shrink where rows are refused and grow where not.
   *
   * @param bulk a quicker way for large windows
   * @param firstWindow how many rows to try first
   */
  void isolate(Chunk chunk, Batch merged, int[] rows, @Nullable Change bulk, int firstWindow)
      throws SQLException {
    int window = firstWindow;
    int start = 0;
    while (start < rows.length) {
      int count = Math.min(window, rows.length - start);
      Change change = bulk != null && count >= FEWEST_IN_BULK ? bulk : rowByRow;
      count = change == rowByRow ? Math.min(count, batchSize) : count;
      SQLException refusal =
          attempt(change, chunk, merged, Arrays.copyOfRange(rows, start, start + count));
      if (refusal == null) {
        start += count;
        window = (int) Math.min(rows.length, 2L * window);
      } else if (count > 1) {
        window = Math.max(1, count / 8);
      } else {
        reject(chunk, rows[start++], refusal);
        window = 1;
      }
    }
  }

  private void reject(Chunk chunk, int row, SQLException refusal) {
    SQLException cause = Database.underlying(refusal);
    String code = requireNonNullElse(cause.getSQLState(), String.valueOf(cause.getErrorCode()));
    chunk.reject(row, code, session.database().reason(refusal));
  }

  /** Applies some rows wholly, or returns the refusal and leaves the table as it was. */
  @Nullable SQLException attempt(Change change, Chunk chunk, Batch merged, int[] rows)
      throws SQLException {
    Batch batch = rows.length == merged.size() ? merged : merged.select(rows, rows.length);
    return attempt(
        change == rowByRow && needsNoSavepoint(change, rows.length),
        () -> {
          Outcome outcome = change.apply(batch);
          for (int row = outcome.unmatched.nextSetBit(0);
              rejectUnmatched && row >= 0;
              row = outcome.unmatched.nextSetBit(row + 1)) {
            chunk.reject(rows[row], NOT_FOUND, "the table has no row with this key to update");
          }
          outcome.refused.forEach((row, refusal) -> reject(chunk, rows[row], refusal));
          return outcome;
        });
  }

  /** Like {@link #attempt(Change, Chunk, Batch, int[])}, for any work. */
  @Nullable SQLException attempt(boolean atomic, Session.Query<Outcome> work) throws SQLException {
    if (atomic) {
      settle();
    } else if (savepoint == null) {
      savepoint = session.live().setSavepoint();
    }
    Outcome outcome;
    try {
      outcome = work.run();
    } catch (SQLException e) {
      if (!(e instanceof Refusal) && !dialect.isRefusal(Database.underlying(e))) {
        throw e;
      }
      undo(e);
      return e;
    }
    settle();
    total.add(outcome);
    return null;
  }

  private void undo(SQLException refusal) throws SQLException {
    try {
      if (!dialect.has(Trait.STATEMENTS_OUTLAST_ERRORS)) {
        session.closeStatements();
      }
      if (savepoint != null) {
        session.live().rollback(savepoint);
      }
    } catch (SQLException e) {
      // A trigger can roll back the whole transaction, and the savepoint with it.
      throw Database.isLost(e) ? e : refusal;
    }
  }

  private boolean needsNoSavepoint(Change change, int rows) {
    return rows == 1 && change.isOneStep() && dialect.has(Trait.ATOMIC_STATEMENTS);
  }

  /** Must be called before anything else changes the database on this connection. */
  void settle() throws SQLException {
    if (savepoint != null) {
      session.release(savepoint);
      savepoint = null;
    }
  }
}
