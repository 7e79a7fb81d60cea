package io.millrace.components.jdbc.write;

import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.sql.TableColumn;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;

/**
 * Applies all rows of a stage, a table with the target's columns, in a statement or two. The stage
 * must hold no key twice, and none with a null.
 *
 * @param stage a quoted name, or a query in parentheses
 * @param insertOrder an {@code ORDER BY} for the rows that are inserted, or empty
 * @param numbered whether its {@link Scratch#ROW} counts all of its rows
 */
record SetStatements(
    Session session, Shape shape, String stage, String insertOrder, boolean numbered) {
  Outcome apply() throws SQLException {
    Outcome outcome = new Outcome();
    changeMatched(outcome).insertUnmatched(outcome);
    return outcome;
  }

  /** Updates or deletes, and returns the statements of the rows that may have found no key. */
  SetStatements changeMatched(Outcome outcome) throws SQLException {
    Dialect dialect = session.dialect();
    List<String> key = shape.binding().names(shape.key());
    if (shape.action() == DataAction.DELETE) {
      outcome.deleted = session.execute(dialect.deleteMatching(shape.table(), stage, key));
    }
    if (!shape.updates()) {
      return this;
    }
    String update =
        dialect.updateFrom(shape.table(), stage, key, shape.binding().names(shape.updated()));
    if (!numbered || !dialect.has(Dialect.Trait.POSTGRES_LANGUAGE)) {
      outcome.updated = session.execute(update);
      return this;
    }
    // The rows that have found their key need not look for it again.
    BitSet matched = new BitSet();
    try (Statement statement = session.connection().createStatement();
        ResultSet rows = statement.executeQuery(update + " RETURNING s." + Scratch.ROW)) {
      for (; rows.next(); outcome.updated++) {
        matched.set(rows.getInt(1));
      }
    }
    String others =
        "(SELECT * FROM %1$s s WHERE CASE WHEN %2$s < %3$s THEN get_bit(decode('%4$s', 'hex'), %2$s) = 0 ELSE true END)"
            .formatted(
                stage,
                Scratch.ROW,
                matched.length(),
                HexFormat.of().formatHex(matched.toByteArray()));
    return new SetStatements(session, shape, others, insertOrder, true);
  }

  void insertUnmatched(Outcome outcome) throws SQLException {
    if (shape.action().inserts()) {
      Dialect dialect = session.dialect();
      String rows =
          "SELECT "
              + dialect.list("s.", TableColumn.names(shape.columns()))
              + (shape.action().needsKey() ? fromUnmatched() : " FROM " + stage + " s")
              + insertOrder;
      outcome.inserted = session.execute(dialect.insert(shape.table(), shape.columns(), rows));
    }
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
