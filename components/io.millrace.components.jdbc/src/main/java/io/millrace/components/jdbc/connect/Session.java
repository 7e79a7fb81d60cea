package io.millrace.components.jdbc.connect;

import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.dialect.Pulse;
import io.millrace.components.jdbc.sql.Sql;
import io.millrace.components.jdbc.sql.Statements;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Savepoint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One connection, with its database's dialect. It serves one thread at a time. */
public final class Session implements AutoCloseable {
  private final Database database;
  private final Connection connection;
  private final Map<String, PreparedStatement> statements = new HashMap<>();
  private final @Nullable Pulse pulse;
  private volatile boolean cut;

  Session(Database database, Connection connection) {
    this.database = database;
    this.connection = connection;
    pulse = database.dialect().pulse(connection);
  }

  /** Work on a database that gives a result. */
  public interface Query<T> {
    T run() throws SQLException;
  }

  public Database database() {
    return database;
  }

  public Dialect dialect() {
    return database.dialect();
  }

  public Connection connection() {
    return connection;
  }

  /** Returns the connection, unless its database is known to have shut down. */
  public Connection live() throws SQLException {
    if (pulse != null) {
      pulse.check();
    }
    return connection;
  }

  /** Runs a statement, and returns how many rows it changed. */
  public long execute(String sql) throws SQLException {
    return Statements.execute(live(), sql);
  }

  public boolean hasRows(String sql) throws SQLException {
    return Statements.hasRows(live(), sql);
  }

  /** Prepares a statement with its values bound, for the caller to close. */
  public PreparedStatement prepare(Sql sql) throws SQLException {
    PreparedStatement statement = live().prepareStatement(sql.text(dialect().questionMark()));
    int index = 1;
    for (Sql.Value value : sql.values()) {
      dialect().types().bindOrNull(statement, index++, value.column(), value.value());
    }
    return statement;
  }

  /** Returns a statement that stays prepared until {@link #closeStatements}. */
  public PreparedStatement prepared(String sql) throws SQLException {
    live();
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
    return statement;
  }

  public void closeStatements() throws SQLException {
    for (PreparedStatement statement : statements.values()) {
      statement.close();
    }
    statements.clear();
  }

  public void release(Savepoint savepoint) throws SQLException {
    if (!dialect().has(Dialect.Trait.NO_SAVEPOINT_RELEASE)) {
      try {
        connection.releaseSavepoint(savepoint);
      } catch (SQLFeatureNotSupportedException e) {
        return; // It then lasts until the transaction ends.
      }
    }
  }

  /** Runs what the job can do without: if the database declines, returns null and goes on. */
  public <T> @Nullable T optionally(Query<T> query) throws SQLException {
    Savepoint savepoint = live().setSavepoint();
    T result = null;
    try {
      result = query.run();
    } catch (SQLException e) {
      try {
        live().rollback(savepoint);
      } catch (SQLException transactionIsGone) {
        throw e;
      }
    }
    release(savepoint);
    return result;
  }

  /**
   * Runs statements that match a chunk's rows with a table's by a key. A failure must be rolled
   * back.
   */
  public <T> T matchingByKey(String table, List<String> key, Query<T> statements)
      throws SQLException {
    String restore = dialect().preferIndex(connection, table, key);
    T result = statements.run();
    if (restore != null) {
      execute(restore);
    }
    return result;
  }

  /** Whether the connection has been cut, or has been closed after a failure. */
  public boolean isGone() {
    try {
      return cut || live().isClosed();
    } catch (SQLException shutDown) {
      return true;
    }
  }

  /** Ends a call that is blocked, and the connection with it. Any thread may call it. */
  public void cut() throws SQLException {
    if (!dialect().has(Dialect.Trait.EMBEDDED) && !cut) {
      cut = true;
      try {
        connection.abort(Runnable::run);
      } catch (SQLFeatureNotSupportedException e) {
        cut = false;
      }
    }
  }

  /** Undoes the transaction. A server does that itself when it loses the connection. */
  public void rollback() throws SQLException {
    try {
      if (!isGone() && !connection.getAutoCommit()) {
        connection.rollback();
      }
    } catch (SQLException e) {
      if (!Database.isLost(e) && !dialect().saysAlreadyRolledBack(e)) {
        throw e;
      }
    }
  }

  /** Closes the connection. Some drivers would commit then, so it rolls back first. */
  @Override
  public void close() throws SQLException {
    try (connection) {
      try {
        rollback();
      } catch (SQLException e) {
        if (!isGone()) {
          throw e;
        }
      }
    }
  }
}
