package io.millrace.components.formats.parquet;

import io.millrace.api.data.Vector;
import java.io.IOException;

/** Reads one top-level column of one row group. */
interface ColumnReader {
  /** Returns how many of this many rows the next {@link #read} can give: at least one. */
  int prepare(int mostRows) throws IOException;

  Vector read(int rows) throws IOException;
}
