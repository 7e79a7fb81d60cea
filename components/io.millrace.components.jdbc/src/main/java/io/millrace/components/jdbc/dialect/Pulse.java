package io.millrace.components.jdbc.dialect;

import java.sql.SQLException;

/** Tells whether a database inside this process can still take a connection's statements. */
public interface Pulse {
  /** Fails if it cannot, and closes the connection. */
  void check() throws SQLException;
}
