package io.millrace.api;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Implemented by a source whose connection can be tried and browsed.
 *
 * @param <C> the connection's record, marked {@link io.millrace.api.settings.Repository}
 */
public interface ConnectionType<C extends Record> {
  Class<C> connectionSettings();

  /** The large libraries that the other methods need for this connection. */
  default List<String> libraries(C connection) {
    return List.of();
  }

  /**
   * Connects, and returns the server's name and version.
   *
   * @throws JobException naming the likely cause
   */
  String test(C connection) throws Exception;

  List<Table> tables(C connection) throws Exception;

  Schema schema(C connection, Table table) throws Exception;

  /** A query's columns, and at most so many of its rows. */
  default Batch sample(C connection, String query, int rows) throws Exception {
    throw new JobException("this kind of connection takes no query");
  }

  /** A table or view; with no {@code schemaName}, in the connection's default schema. */
  record Table(@Nullable String schemaName, String name) {}
}
