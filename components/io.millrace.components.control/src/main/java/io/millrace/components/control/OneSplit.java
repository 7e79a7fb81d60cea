package io.millrace.components.control;

import io.millrace.api.Source;
import io.millrace.api.data.Schema;
import org.jspecify.annotations.Nullable;

/** The rows of a source that makes them all on one thread. */
public final class OneSplit implements Source.Rows {
  private final Schema schema;
  private @Nullable Split unread;

  public OneSplit(Schema schema, Split rows) {
    this.schema = schema;
    unread = rows;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public @Nullable Split next() {
    Split rows = unread;
    unread = null;
    return rows;
  }
}
