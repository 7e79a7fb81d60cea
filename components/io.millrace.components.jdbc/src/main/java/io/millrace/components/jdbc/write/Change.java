package io.millrace.components.jdbc.write;

import io.millrace.api.data.Batch;
import java.sql.SQLException;

/** One way to apply rows to a table. */
interface Change {
  /**
   * Applies the rows as if one after another, or fails, having applied any of them.
   *
   * @param rows in the stored types of the table's columns
   */
  Outcome apply(Batch rows) throws SQLException;

  /** Whether a lone row changes the table in one statement at most. */
  default boolean isOneStep() {
    return true;
  }
}
