package io.millrace.components.control.logs;

import io.millrace.api.control.Event;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.components.control.GatheredRows;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns that the rows of every catcher start with. */
final class EventRows {
  private EventRows() {}

  static Schema schema(Column... own) {
    List<Column> columns = new ArrayList<>();
    columns.add(Column.of("moment", DataType.INSTANT).asRequired());
    columns.add(Column.of("run", DataType.STRING).asRequired());
    columns.add(Column.of("job", DataType.STRING).asRequired());
    columns.add(Column.of("context", DataType.STRING));
    columns.add(Column.of("origin", DataType.STRING));
    columns.addAll(List.of(own));
    return new Schema(columns);
  }

  /** Returns an event's row. Databases keep no nanoseconds, so its moment has none. */
  static Batch row(Schema schema, Event event, @Nullable String origin, @Nullable Object... own) {
    List<@Nullable Object> values = new ArrayList<>();
    values.add(event.moment().truncatedTo(ChronoUnit.MILLIS));
    values.add(event.run());
    values.add(event.job());
    values.add(event.contextSet());
    values.add(origin);
    Collections.addAll(values, own);
    return GatheredRows.row(schema, values.toArray());
  }
}
