package io.millrace.components.jdbc.connect;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.millrace.api.JobException;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A bounded number of connections, for work on several threads. */
public final class Pool implements AutoCloseable {
  private final Database database;
  private final HikariDataSource pool;
  private final Map<Session, Connection> lent = new ConcurrentHashMap<>();

  public Pool(Database database, int size) {
    this.database = database;
    HikariConfig config = new HikariConfig();
    config.setPoolName("millrace");
    config.setDataSource(new Connections(database));
    config.setAutoCommit(false);
    config.setMaximumPoolSize(size);
    config.setMinimumIdle(0);
    config.setInitializationFailTimeout(-1);
    pool = new HikariDataSource(config);
  }

  /** Lends a connection. The caller must not ask for more at once than the pool's size. */
  public Session take() throws SQLException {
    Connection pooled;
    try {
      pooled = pool.getConnection();
    } catch (SQLException e) {
      if (e.getCause() instanceof JobException cannotConnect) {
        throw cannotConnect;
      }
      throw e;
    }
    // The vendors' bulk APIs want their own connection, not the pool's proxy.
    Session session = new Session(database, pooled.unwrap(Connection.class));
    lent.put(session, pooled);
    return session;
  }

  /** Takes back a connection whose work succeeded, and ends its transaction. */
  public void give(Session session) throws SQLException {
    session.closeStatements();
    session.rollback();
    requireNonNull(lent.remove(session)).close();
  }

  /** Ends the calls that are blocked. Any thread may call it. */
  public void cut() throws SQLException {
    for (Session session : lent.keySet()) {
      session.cut();
    }
  }

  @Override
  public void close() throws SQLException {
    try (pool) {
      cut();
      for (Session session : lent.keySet()) {
        session.close();
      }
    }
  }

  /** What HikariCP asks for new connections. */
  private record Connections(Database database) implements DataSource {
    @Override
    public Connection getConnection() {
      return database.connect();
    }

    @Override
    public Connection getConnection(String user, String password) throws SQLException {
      throw new SQLFeatureNotSupportedException();
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
      return null;
    }

    @Override
    public void setLogWriter(PrintWriter out) {}

    @Override
    public void setLoginTimeout(int seconds) {}

    @Override
    public int getLoginTimeout() {
      return 0;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
      throw new SQLFeatureNotSupportedException();
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
      throw new SQLFeatureNotSupportedException();
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
      return false;
    }
  }
}
