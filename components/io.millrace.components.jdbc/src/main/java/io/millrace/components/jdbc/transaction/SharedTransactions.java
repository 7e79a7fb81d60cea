package io.millrace.components.jdbc.transaction;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.api.control.Held;
import io.millrace.components.jdbc.connect.Database;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The transactions that JdbcConnection has opened in a run, by connection. */
public final class SharedTransactions implements AutoCloseable {
  private final Map<List<Object>, Shared> open = new LinkedHashMap<>();
  private final Map<List<Object>, String> failed = new HashMap<>();

  /** One open transaction. */
  private static final class Shared {
    final UnitOfWork work;
    final Set<String> writers = new LinkedHashSet<>();
    final List<Waiting> waiting = new ArrayList<>();

    Shared(UnitOfWork work) {
      this.work = work;
    }
  }

  /** A step that runs when all of some transactions have committed. */
  private static final class Waiting {
    final RunContext.Step step;
    int commitsDue;

    Waiting(RunContext.Step step) {
      this.step = step;
    }
  }

  public static SharedTransactions of(RunContext context) throws Exception {
    return context.sharedInJob(
        SharedTransactions.class, SharedTransactions.class, SharedTransactions::new);
  }

  public synchronized void begin(Database database, RunContext context) throws SQLException {
    if (open.containsKey(database.key())) {
      throw new JobException(
          "a transaction on "
              + database
              + " is open already; end it with JdbcCommit or JdbcRollback");
    }
    failed.remove(database.key());
    open.put(database.key(), new Shared(new UnitOfWork(database, context)));
  }

  /** What a resumed run would lack of the transaction on a database. */
  public Held asHeld(Database database) {
    return new OnDatabase(this, database.key());
  }

  private record OnDatabase(SharedTransactions all, List<Object> key) implements Held {
    @Override
    public List<String> unsaved() {
      synchronized (all) {
        Shared shared = all.open.get(key);
        return shared == null ? List.of() : List.copyOf(shared.writers);
      }
    }

    @Override
    public boolean isToBeRemade() {
      synchronized (all) {
        return all.open.containsKey(key);
      }
    }
  }

  /** The open transaction on a database, for reading, or null. */
  public synchronized @Nullable UnitOfWork find(Database database) {
    Shared shared = open.get(database.key());
    return shared == null ? null : shared.work;
  }

  /** Notes that a component's changes are now part of the transaction. */
  synchronized void changedBy(Database database, Collection<String> components) {
    requireNonNull(open.get(database.key())).writers.addAll(components);
  }

  /** Rolls a transaction back whole and ends it, since a part of it failed. */
  synchronized void fail(Database database, Collection<String> components) throws SQLException {
    failed.put(database.key(), String.join(", ", components));
    rollback(database, true);
  }

  /** Runs a step now, or else once the transactions that hold changes have committed. */
  public synchronized void afterCommits(RunContext.Step step) throws Exception {
    Waiting waiting = new Waiting(step);
    for (Shared shared : open.values()) {
      if (!shared.writers.isEmpty()) {
        waiting.commitsDue++;
        shared.waiting.add(waiting);
      }
    }
    if (waiting.commitsDue == 0) {
      step.run();
    }
  }

  public synchronized void commit(Database database, boolean close) throws Exception {
    Shared shared = require(database);
    try {
      shared.work.prepare();
      shared.work.commit();
    } catch (JobException e) {
      rollback(database, true);
      throw e;
    }
    List<Waiting> waiting = List.copyOf(shared.waiting);
    end(database, shared, close);
    for (Waiting one : waiting) {
      if (--one.commitsDue == 0) {
        one.step.run();
      }
    }
  }

  /** Does nothing if no transaction is open, as after the failure that usually leads here. */
  public synchronized void rollback(Database database, boolean close) throws SQLException {
    Shared shared = open.get(database.key());
    if (shared != null) {
      try {
        shared.work.rollback();
      } finally {
        end(database, shared, close || shared.work.session().isGone());
      }
    }
  }

  /** Closes a connection, and fails if that loses changes. */
  public synchronized void close(Database database) throws SQLException {
    Shared shared = open.get(database.key());
    if (shared != null) {
      String writers = String.join(", ", shared.writers);
      rollback(database, true);
      if (!writers.isEmpty()) {
        throw new JobException(
            "the changes of %s to %s were rolled back, since no JdbcCommit followed them"
                .formatted(writers, database));
      }
    }
  }

  private void end(Database database, Shared shared, boolean close) {
    shared.writers.clear();
    shared.waiting.clear();
    if (close) {
      open.remove(database.key());
      shared.work.close();
    }
  }

  private Shared require(Database database) {
    Shared shared = open.get(database.key());
    if (shared != null) {
      return shared;
    }
    String failure = failed.get(database.key());
    throw new JobException(
        failure == null
            ? "no transaction is open on "
                + database
                + "; a JdbcConnection with the same connection must run first"
            : "the transaction on "
                + database
                + " was rolled back when the subjob of "
                + failure
                + " failed");
  }

  @Override
  public synchronized void close() throws SQLException {
    StringJoiner lost = new StringJoiner("; ");
    for (Shared shared : List.copyOf(open.values())) {
      try {
        close(shared.work.session().database());
      } catch (JobException e) {
        lost.add(e.getMessage());
      }
    }
    if (lost.length() > 0) {
      throw new JobException(lost.toString());
    }
  }
}
