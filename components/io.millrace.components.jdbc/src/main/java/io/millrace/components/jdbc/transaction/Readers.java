package io.millrace.components.jdbc.transaction;

import io.millrace.api.RunContext;
import io.millrace.components.jdbc.connect.Session;
import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The databases that a subjob's sources read, which its sinks may have to wait for. */
public final class Readers {
  private final Set<String> databases = ConcurrentHashMap.newKeySet();

  public static Readers of(RunContext context) throws Exception {
    return context.sharedInSubjob(Readers.class, Readers.class, Readers::new);
  }

  public void add(Session reader) throws SQLException {
    databases.add(name(reader));
  }

  /** Whether a source may be reading the same database. It errs towards yes. */
  public boolean mayRead(Session writer) throws SQLException {
    return databases.contains(name(writer));
  }

  /** The URL is left out, since one server has many names. */
  private static String name(Session session) throws SQLException {
    return session.dialect().getClass().getName() + " " + session.connection().getCatalog();
  }
}
