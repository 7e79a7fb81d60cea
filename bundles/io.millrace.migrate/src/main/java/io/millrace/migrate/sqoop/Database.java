package io.millrace.migrate.sqoop;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import org.jspecify.annotations.Nullable;

/** What building a job needs to ask the command's database. */
public interface Database {
  /**
   * A table's columns.
   *
   * @throws JobException if there is no such table
   */
  Schema table(@Nullable String schemaName, String table);

  /** A query's columns, and at most so many of its rows. */
  Batch sample(String query, int rows);
}
