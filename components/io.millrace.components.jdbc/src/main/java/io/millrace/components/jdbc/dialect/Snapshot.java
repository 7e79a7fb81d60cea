package io.millrace.components.jdbc.dialect;

import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A moment of a database that several connections can read. */
public interface Snapshot extends AutoCloseable {
  /** For a database that has no such moment: each connection sees what there is when it reads. */
  Snapshot NONE = connection -> {};

  /** Makes the connection's next transaction read this moment. */
  void join(Connection connection) throws SQLException;

  /** Whether others wait until {@link #close}, so that all must join at once, and stay. */
  default boolean blocksWriters() {
    return false;
  }

  /** What another process gives {@link Dialect#snapshot} to read this moment; null if none can. */
  default @Nullable String name() {
    return null;
  }

  /** What follows the table's name in each query. */
  default String clause() {
    return "";
  }

  @Override
  default void close() throws SQLException {}

  /** Opens a further connection. */
  interface Connector {
    Connection connect();
  }
}
