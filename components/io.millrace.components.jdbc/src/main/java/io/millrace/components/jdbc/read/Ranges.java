package io.millrace.components.jdbc.read;

import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.sql.Sql;
import io.millrace.components.jdbc.sql.TableColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * Cuts a selection into ranges of its key that hold about as many rows each. The bounds are keys of
 * the rows themselves, sorted and compared by the database alone, so no type, collation or skew can
 * make two ranges overlap or leave a gap. Rows whose key holds a null are a range of their own.
 */
final class Ranges {
  private final Session session;
  private final Dialect dialect;
  private final List<TableColumn> key;

  Ranges(Session session, List<TableColumn> key) {
    this.session = session;
    this.key = key;
    dialect = session.dialect();
  }

  /** Returns conditions of which each of the selection's rows meets exactly one. */
  List<Sql> cut(Selection selection, long rows, int count) throws SQLException {
    StringJoiner complete = new StringJoiner(" AND ");
    StringJoiner incomplete = new StringJoiner(" OR ");
    for (TableColumn column : key) {
      complete.add(dialect.quote(column.name()) + " IS NOT NULL");
      incomplete.add(dialect.quote(column.name()) + " IS NULL");
    }
    Sql hasKey = Sql.of(complete.toString());
    List<List<Object>> bounds = bounds(selection.where(hasKey), (rows + count - 1) / count);
    List<Sql> ranges = new ArrayList<>();
    for (int index = 0; index <= bounds.size(); index++) {
      List<Sql> conditions = new ArrayList<>(List.of(hasKey));
      if (index > 0) {
        conditions.add(compare(bounds.get(index - 1), 0, ">", ">="));
      }
      if (index < bounds.size()) {
        conditions.add(compare(bounds.get(index), 0, "<", "<"));
      }
      ranges.add(Sql.join("AND", conditions));
    }
    ranges.add(Sql.of(incomplete.toString()));
    return ranges;
  }

  /** The keys that follow each {@code step} rows. */
  private List<List<Object>> bounds(Selection keyed, long step) throws SQLException {
    String names = dialect.list("", TableColumn.names(key));
    boolean serverPicks = dialect.has(Dialect.Trait.WINDOW_FUNCTIONS);
    Sql query =
        serverPicks
            ? Sql.of("SELECT " + names + " FROM (")
                .then(
                    keyed.select(names + ", ROW_NUMBER() OVER (ORDER BY " + names + ") - 1 mr_row"))
                .then(
                    ") n WHERE "
                        + dialect.remainder("mr_row", Math.max(1, step))
                        + " = 0 ORDER BY mr_row")
            : keyed.select(names).then(" ORDER BY " + names);
    long stride = serverPicks ? 1 : Math.max(1, step);
    List<List<Object>> bounds = new ArrayList<>();
    try (ResultCursor keys = new ResultCursor(session, query, key, true)) {
      for (long row = 0; keys.advance(); row++) {
        List<Object> bound = row > 0 && row % stride == 0 ? keys.values() : null;
        if (bound != null && (bounds.isEmpty() || !bound.equals(bounds.get(bounds.size() - 1)))) {
          bounds.add(bound);
        }
      }
    }
    return bounds;
  }

  /** Compares the key, from one of its columns on, as words are compared letter by letter. */
  private Sql compare(List<Object> bound, int index, String strictly, String atLast) {
    TableColumn column = key.get(index);
    String name = dialect.quote(column.name());
    Object value = bound.get(index);
    if (index == key.size() - 1) {
      return Sql.compare(name, atLast, column, value);
    }
    // In this form, the first column alone gives an index its range.
    Sql decided = Sql.compare(name, strictly, column, value);
    Sql rest = Sql.join("OR", List.of(decided, compare(bound, index + 1, strictly, atLast)));
    return Sql.join("AND", List.of(Sql.compare(name, strictly + "=", column, value), rest));
  }
}
