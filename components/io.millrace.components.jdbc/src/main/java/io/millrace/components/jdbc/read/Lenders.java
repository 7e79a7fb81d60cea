package io.millrace.components.jdbc.read;

import io.millrace.api.JobException;
import io.millrace.components.jdbc.connect.Database;
import io.millrace.components.jdbc.connect.Pool;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Snapshot;
import java.sql.SQLException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** The connections of a parallel read, all on one snapshot. */
final class Lenders implements AutoCloseable {
  private final Snapshot snapshot;
  private final Semaphore free;
  private final @Nullable Pool pool;
  private final List<Session> pinned = new CopyOnWriteArrayList<>();
  private final Queue<Session> idle = new ConcurrentLinkedQueue<>();
  private volatile boolean cut;

  Lenders(Database database, Snapshot snapshot, int size) throws SQLException {
    this.snapshot = snapshot;
    free = new Semaphore(size);
    pool = snapshot.blocksWriters() ? null : new Pool(database, size);
    try (snapshot) {
      while (pool == null && pinned.size() < size) {
        Session session = database.open();
        pinned.add(session);
        snapshot.join(session.connection());
        idle.add(session);
      }
    } catch (SQLException | RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Waits until a connection is free. Splits reserve in order, so none waits for a later one. */
  void reserve() throws InterruptedException {
    free.acquire();
    if (cut) {
      free.release();
      throw new JobException("the read was stopped");
    }
  }

  Session take() throws SQLException {
    if (pool == null) {
      return idle.remove();
    }
    Session session = pool.take();
    snapshot.join(session.connection());
    return session;
  }

  void give(Session session) throws SQLException {
    if (pool == null) {
      idle.add(session);
    } else {
      pool.give(session);
    }
    free.release();
  }

  /** Ends every wait and every blocked call. Any thread may call it. */
  void cut() throws SQLException {
    cut = true;
    free.release();
    if (pool != null) {
      pool.cut();
    }
    for (Session session : pinned) {
      session.cut();
    }
  }

  @Override
  public void close() throws SQLException {
    try (pool) {
      for (Session session : pinned) {
        if (!idle.contains(session)) {
          session.cut();
        }
        session.close();
      }
    }
  }
}
