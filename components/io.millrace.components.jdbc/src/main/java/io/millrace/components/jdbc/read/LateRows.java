package io.millrace.components.jdbc.read;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.sql.Statements;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Waits for the transactions that may yet commit rows below an incremental read's end. The next run
 * starts above it, and would never see them.
 */
final class LateRows {
  private static final Duration WARNING_AFTER = Duration.ofSeconds(5);
  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(20);

  /**
   * Those who write a table that this transaction has read. A vacuum takes such locks on indexes.
   */
  private static final String WRITERS =
      """
      SELECT DISTINCT w.virtualtransaction FROM pg_locks w JOIN pg_locks r USING (database, relation)
      JOIN pg_class c ON c.oid = relation AND relkind IN ('r', 'p') AND relnamespace <> 'pg_catalog'::regnamespace
      WHERE r.pid = pg_backend_pid() AND w.pid IS DISTINCT FROM r.pid AND w.mode = 'RowExclusiveLock'
      """;

  private LateRows() {}

  /** The session must have read the selection in its present transaction, which this ends. */
  static void await(Session session, Selection rows, Duration patience, RunContext context)
      throws SQLException {
    Session.Query<Boolean> anyOpen = watch(session, rows);
    session.rollback();
    long start = System.nanoTime();
    boolean warned = false;
    while (anyOpen.run()) {
      Duration waited = Duration.ofNanos(System.nanoTime() - start);
      String what =
          "another transaction is writing "
              + rows.label()
              + ", and may add rows below those to be read";
      if (waited.compareTo(patience) > 0 || Thread.currentThread().isInterrupted()) {
        throw new JobException(what + "; run the job again when it has ended");
      }
      if (!warned && waited.compareTo(WARNING_AFTER) > 0) {
        warned = true;
        context.warn(what + "; waiting for it, up to incremental.overlapSeconds");
      }
      LockSupport.parkNanos(SHORTEST_PAUSE.plus(waited.dividedBy(20)).toNanos());
    }
    session.rollback();
  }

  private static Session.Query<Boolean> watch(Session session, Selection rows) throws SQLException {
    Connection connection = session.connection();
    if (session.dialect().has(Dialect.Trait.POSTGRES_LANGUAGE)) {
      String writers = String.join(",", Statements.column(connection, WRITERS));
      String stillOpen =
          "SELECT 1 FROM pg_locks WHERE virtualtransaction = ANY (string_to_array(?, ','))";
      return () -> !writers.isEmpty() && !Statements.rows(connection, stillOpen, writers).isEmpty();
    }
    return () ->
        session.dialect().has(Dialect.Trait.DIRTY_READS)
            && count(session, rows, Connection.TRANSACTION_READ_UNCOMMITTED)
                > count(session, rows, Connection.TRANSACTION_READ_COMMITTED);
  }

  private static long count(Session session, Selection rows, int isolation) throws SQLException {
    session.rollback();
    session.connection().setTransactionIsolation(isolation);
    // H2 would answer the same text from its cache.
    return rows.count(session, " counted_" + isolation);
  }
}
