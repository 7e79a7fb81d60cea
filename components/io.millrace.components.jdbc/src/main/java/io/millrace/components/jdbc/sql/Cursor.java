package io.millrace.components.jdbc.sql;

import io.millrace.api.data.Vector;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A result that is being read. */
public interface Cursor extends AutoCloseable {
  /** Fetches about a batch of rows, or returns null after the last. */
  @Nullable Fetched next() throws SQLException;

  @Override
  void close() throws SQLException;

  /** Rows that have arrived. */
  interface Fetched {
    int size();

    /** Builds the columns in their stored types, once, on any thread. */
    Vector[] decode(Unreadable unreadable);
  }

  /** Told of each value that its type cannot hold, which is then null in its column. */
  interface Unreadable {
    void at(int row, int column, String text);
  }
}
