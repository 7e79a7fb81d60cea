package io.millrace.components.jdbc.transaction;

import io.millrace.api.JobException;
import io.millrace.components.jdbc.connect.Database;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.dialect.NamedLocks;
import io.millrace.components.jdbc.table.Digest;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/**
 * A transaction's sole right to empty tables with {@code DELETE}. That statement passes over rows
 * which another transaction has yet to commit, so two loads at once would leave the rows of both.
 */
final class Emptying {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Duration PAUSE = Duration.ofMillis(50);

  /** For a database without named locks, which keeps only this process's loads apart. */
  private static final Set<List<Object>> IN_THIS_PROCESS = ConcurrentHashMap.newKeySet();

  private final Session session;
  private final Set<String> held = new HashSet<>();

  Emptying(Session session) {
    this.session = session;
  }

  /** Waits for the right to a quoted table or partition. */
  void claim(String rows) throws SQLException {
    if (session.dialect().has(Dialect.Trait.SINGLE_WRITER)) {
      return;
    }
    String name = "millrace " + Digest.of("emptying " + rows, 32);
    long start = System.nanoTime();
    while (!held.contains(name) && !tryClaim(name)) {
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw new JobException(
            "another run is replacing the rows of "
                + rows
                + "; run the job again when it has ended");
      }
      LockSupport.parkNanos(PAUSE.toNanos());
    }
    held.add(name);
  }

  private boolean tryClaim(String name) throws SQLException {
    NamedLocks locks = session.dialect().namedLocks();
    return locks == null
        ? IN_THIS_PROCESS.add(List.of(session.database().key(), name))
        : locks.tryLock(session.connection(), name);
  }

  /** Gives up all rights, once the transaction has ended. */
  void release() throws SQLException {
    NamedLocks locks = session.dialect().namedLocks();
    try {
      for (String name : held) {
        if (locks == null) {
          IN_THIS_PROCESS.remove(List.of(session.database().key(), name));
        } else if (!session.isGone()) {
          locks.unlock(session.connection(), name);
        }
      }
    } catch (SQLException e) {
      if (!Database.isLost(e)) {
        throw e;
      }
    } finally {
      held.clear();
    }
  }
}
