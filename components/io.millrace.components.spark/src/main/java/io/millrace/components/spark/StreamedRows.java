package io.millrace.components.spark;

import io.millrace.api.Source;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** A query's rows as a Connect server streams them. */
final class StreamedRows implements Source.Rows {
  private final Session session;
  private final Query query;
  private final RowReader reader;
  private @Nullable Iterator<Row> rows;
  private long taken;

  StreamedRows(Session session, Query query) {
    this.session = session;
    this.query = query;
    reader = new RowReader(query.schema(), query.fields(), query.label());
  }

  @Override
  public Schema schema() {
    return query.schema();
  }

  @Override
  public @Nullable Split next() {
    List<Row> some = session.call("reading " + query.label(), this::take);
    long first = taken + 1;
    taken += some.size();
    return some.isEmpty() ? null : output -> reader.emit(some.iterator(), first, output);
  }

  private List<Row> take() {
    if (rows == null) {
      rows = query.rows().toLocalIterator();
    }
    List<Row> some = new ArrayList<>();
    while (some.size() < Batch.TARGET_ROWS && rows.hasNext()) {
      some.add(rows.next());
    }
    return some;
  }
}
