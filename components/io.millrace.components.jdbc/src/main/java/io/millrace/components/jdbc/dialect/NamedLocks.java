package io.millrace.components.jdbc.dialect;

import io.millrace.components.jdbc.sql.Statements;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * Queries with one parameter, a lock's name. A lock lasts until it is released or its connection
 * ends, which is how one run can tell whether another is alive.
 *
 * @param tryLock gives 1 if it took the lock, without waiting
 */
public record NamedLocks(String tryLock, String unlock) {
  public boolean tryLock(Connection connection, String name) throws SQLException {
    return Statements.value(connection, tryLock, name).equals("1");
  }

  public void unlock(Connection connection, String name) throws SQLException {
    Statements.rows(connection, unlock, name);
  }
}
