package io.millrace.components.jdbc.sql;

import io.millrace.api.data.Batch;
import java.sql.SQLException;
import java.util.List;

/** A database's fastest way to append rows. */
public interface Loader {
  /**
   * Appends every row unchanged and returns their number, or fails. After a failure, some may have
   * been appended.
   *
   * @param table quoted
   * @param batches the values of {@code columns}, in their stored types; read only once
   */
  long load(String table, List<TableColumn> columns, Iterable<Batch> batches) throws SQLException;
}
