package io.millrace.components.jdbc.write;

import io.millrace.components.jdbc.sql.TableColumn;
import java.util.List;

/**
 * An action on a table, in terms of the columns of the batches that it is given.
 *
 * @param table quoted, with its partition
 * @param key the columns that rows are matched by
 * @param updated the columns that an update sets
 */
record Shape(DataAction action, String table, Binding binding, int[] key, int[] updated) {
  List<TableColumn> columns() {
    return binding.columns();
  }

  /** Whether rows that are found are changed. An upsert of key columns alone has nothing to set. */
  boolean updates() {
    return (action == DataAction.UPDATE || action == DataAction.UPSERT) && updated.length > 0;
  }
}
