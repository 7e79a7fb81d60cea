package io.millrace.components.jdbc.write;

import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.sql.TableColumn;
import java.sql.SQLException;
import java.util.List;

/**
 * Applies all rows of a stage, a table with the target's columns, in a statement or two.
 *
 * @param stage a quoted name, or a query in parentheses
 * @param insertOrder an {@code ORDER BY} for the rows that are inserted, or empty
 */
record SetStatements(Session session, Shape shape, String stage, String insertOrder) {
  /** The stage must hold no key twice, and none with a null. */
  Outcome apply() throws SQLException {
    Dialect dialect = session.dialect();
    List<String> key = shape.binding().names(shape.key());
    Outcome outcome = new Outcome();
    if (shape.action() == DataAction.DELETE) {
      outcome.deleted = session.execute(dialect.deleteMatching(shape.table(), stage, key));
    }
    if (shape.updates()) {
      List<String> updated = shape.binding().names(shape.updated());
      outcome.updated = session.execute(dialect.updateFrom(shape.table(), stage, key, updated));
    }
    if (shape.action().inserts()) {
      String rows =
          "SELECT "
              + dialect.list("s.", TableColumn.names(shape.columns()))
              + (shape.action().needsKey() ? fromUnmatched() : " FROM " + stage + " s")
              + insertOrder;
      outcome.inserted = session.execute(dialect.insert(shape.table(), shape.columns(), rows));
    }
    return outcome;
  }

  /** A query, from its {@code FROM} on, of the stage's rows whose key the target lacks. */
  String fromUnmatched() {
    String sameKey =
        session.dialect().equalities("t.", "s.", shape.binding().names(shape.key()), " AND ");
    return " FROM %s s WHERE NOT EXISTS (SELECT 1 FROM %s t WHERE %s)"
        .formatted(stage, shape.table(), sameKey);
  }

  /** Whether two of the stage's rows have keys that the database takes for equal. */
  boolean hasRepeatedKey() throws SQLException {
    String key = session.dialect().list("", shape.binding().names(shape.key()));
    return session.hasRows(
        "SELECT 1 FROM " + stage + " s GROUP BY " + key + " HAVING COUNT(*) > 1");
  }
}
