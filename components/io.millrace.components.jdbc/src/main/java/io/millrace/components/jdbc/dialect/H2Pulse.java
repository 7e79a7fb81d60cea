package io.millrace.components.jdbc.dialect;

import static java.util.Objects.requireNonNullElse;

import io.millrace.components.jdbc.sql.VendorApi;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Once H2 has failed to write its file, as on a full disk, it closes the store behind its sessions'
 * backs. Their next statement, or the rollback in {@code Connection.close}, then spins for ever.
 */
record H2Pulse(Object session, Object database, Object store, Method panic) implements Pulse {
  /** Returns null for a connection to a server, or to an H2 that is built otherwise. */
  static @Nullable Pulse of(Connection connection) {
    try {
      Object session = get(connection, "getSession");
      Object database = get(session, "getDatabase");
      Object store = get(get(database, "getStore"), "getMvStore");
      H2Watch.start(store);
      return new H2Pulse(session, database, store, method(store, "getPanicException"));
    } catch (SQLException noSuchMethod) {
      return null;
    }
  }

  private static Object get(Object target, String name) throws SQLException {
    return VendorApi.get(method(target, name), target);
  }

  private static Method method(Object target, String name) throws SQLException {
    return new VendorApi(target.getClass()).method(name);
  }

  @Override
  public void check() throws SQLException {
    if (VendorApi.call(panic, store) instanceof Throwable cause) {
      Throwable root = requireNonNullElse(cause.getCause(), cause);
      SQLException failure = new SQLException("H2 has shut down: " + root.getMessage(), cause);
      try {
        VendorApi.call(method(database, "shutdownImmediately"), database);
        VendorApi.call(method(session, "close"), session);
      } catch (RuntimeException e) {
        failure.addSuppressed(e); // The session is closed all the same.
      }
      throw failure;
    }
  }
}
