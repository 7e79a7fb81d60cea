package io.millrace.components.jdbc.read;

import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.sql.Conversion;
import io.millrace.components.jdbc.sql.Cursor;
import io.millrace.components.jdbc.sql.Faults;
import io.millrace.components.jdbc.sql.Spelling;
import io.millrace.components.jdbc.sql.Sql;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.support.text.Json;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The columns that are fetched, and how their values become the rows of a schema. */
record Projection(Schema schema, List<TableColumn> columns, boolean namesAreUnique) {
  static Projection of(
      Schema schema, List<TableColumn> available, Selection selection, boolean byPosition) {
    if (byPosition && available.size() < schema.size()) {
      throw new JobException(
          "%s has %d column(s), but the schema has %d"
              .formatted(selection.label(), available.size(), schema.size()));
    }
    List<String> names = new ArrayList<>();
    for (Column column : schema.columns()) {
      names.add(column.sourceName());
    }
    List<TableColumn> found =
        byPosition ? available : Spelling.columns(names, available, selection.label());
    List<TableColumn> fetched = new ArrayList<>();
    for (Column column : schema.columns()) {
      fetched.add(selection.dialect().types().fetched(found.get(fetched.size()), column.type()));
    }
    return new Projection(
        schema, fetched, new HashSet<>(TableColumn.names(available)).size() == available.size());
  }

  /**
   * Starts reading.
   *
   * @param bulk whether the connection may be given up if the read is cut short
   */
  Cursor open(Session session, Selection selection, boolean bulk) throws SQLException {
    Sql query = selection.untouchedQuery();
    boolean wrappable =
        query == null
            || (namesAreUnique
                && query.text("?").matches("(?is)[\\s(]*(select|with|values|table)\\b.*"));
    if (bulk && wrappable) {
      Cursor cursor =
          session
              .dialect()
              .unload(session.connection(), columns, selection.from(), selection.wholeTable());
      if (cursor != null) {
        return cursor;
      }
    }
    if (query != null) {
      return new ResultCursor(session, query, columns, false);
    }
    Dialect dialect = session.dialect();
    StringJoiner list = new StringJoiner(", ");
    for (TableColumn column : columns) {
      list.add(dialect.types().selected(dialect.quote(column.name()), column));
    }
    return new ResultCursor(session, selection.select(list.toString()), columns, true);
  }

  /**
   * Emits the rows that fit the schema, and rejects the others.
   *
   * @param firstRow the number of the first row in its source, from 1
   */
  void emit(Cursor.Fetched rows, String source, long firstRow, Output output) {
    Faults faults = new Faults();
    Map<Long, String> unreadable = new HashMap<>();
    Vector[] stored =
        rows.decode(
            (row, index, text) -> {
              unreadable.put(cell(row, index), text);
              Column column = schema.column(index);
              String message =
                  ValueException.doesNotFit(text, column.type()).getMessage()
                      + "; a string column can hold it";
              faults.add(
                  row, column.name(), new ValueException(ValueException.DOES_NOT_FIT, message));
            });
    Vector[] vectors = new Vector[stored.length];
    for (int index = 0; index < stored.length; index++) {
      Column column = schema.column(index);
      vectors[index] = Conversion.convert(stored[index], column.type(), column.name(), faults);
      boolean[] nulls = column.required() ? stored[index].nulls() : null;
      for (int row = 0; nulls != null && row < rows.size(); row++) {
        if (nulls[row]) {
          faults.add(row, column.name(), ValueException.required());
        }
      }
    }
    Batch batch = Batch.of(schema, rows.size(), vectors);
    for (Map.Entry<Integer, ValueException> fault : faults.byRow().entrySet()) {
      int row = fault.getKey();
      Map<String, @Nullable Object> record = new LinkedHashMap<>();
      for (int index = 0; index < stored.length; index++) {
        String text = unreadable.get(cell(row, index));
        record.put(schema.column(index).name(), text == null ? stored[index].get(row) : text);
      }
      ValueException reason = fault.getValue();
      output.rejectRecord(
          batch.row(row),
          reason.code(),
          reason.getMessage(),
          Json.format(record),
          source,
          firstRow + row);
    }
    Batch good = faults.removeFrom(batch);
    if (good.size() > 0) {
      output.emit(good);
    }
  }

  private static long cell(int row, int column) {
    return (long) row << Integer.SIZE | column;
  }
}
