package io.millrace.components.jdbc.write;

import io.millrace.api.data.Batch;
import io.millrace.components.jdbc.connect.Database;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.sql.Loader;
import io.millrace.components.jdbc.sql.Statements;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.sql.TableName;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * The rows that wait in a staging table.
 *
 * @param stage a quoted name, or a query in parentheses
 * @param insertOrder an {@code ORDER BY} for the rows that are inserted, or empty
 * @param count how many this run has put there
 */
record StagedRows(String stage, String insertOrder, long count) {
  /** Appends a chunk to a staging table, and commits. Returns false if any row is refused. */
  static boolean load(
      Session session, TableName table, List<TableColumn> columns, boolean bulk, Chunk chunk)
      throws SQLException {
    Dialect dialect = session.dialect();
    String quoted = dialect.quote(table);
    try {
      Loader loader = bulk ? dialect.loader(session.connection(), table) : null;
      if (loader != null) {
        loader.load(quoted, columns, chunk.batches());
      } else {
        RowStatements statements = new RowStatements(session, quoted, columns, new int[0]);
        RowStatements.Template insert =
            statements.insert(IntStream.range(0, columns.size()).toArray());
        for (Batch batch : chunk.batches()) {
          statements.run(insert, batch);
        }
      }
      session.connection().commit();
      return true;
    } catch (SQLException e) {
      if (!dialect.isRefusal(Database.underlying(e))) {
        throw e;
      }
      session.rollback();
      return false;
    }
  }

  /** Applies them all at once in the target's transaction, or returns false and applies none. */
  boolean moveInto(Session session, Shape shape, Isolator isolator, boolean rejectUnmatched)
      throws SQLException {
    SetStatements statements = new SetStatements(session, shape, stage, insertOrder, false);
    boolean moved =
        isPlain(statements, rejectUnmatched) && isolator.attempt(false, statements::apply) == null;
    isolator.settle();
    return moved;
  }

  /** Whether the stage holds just this run's rows, and they can all be applied at once. */
  private boolean isPlain(SetStatements statements, boolean rejectUnmatched) throws SQLException {
    Session session = statements.session();
    Shape shape = statements.shape();
    StringJoiner complete = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
    for (String key : shape.binding().names(shape.key())) {
      complete.add(session.dialect().quote(key) + " IS NOT NULL");
    }
    String query = "SELECT " + session.dialect().count() + " FROM " + stage + " s" + complete;
    return Long.parseLong(Statements.value(session.connection(), query)) == count
        && !(shape.action().needsKey() && statements.hasRepeatedKey())
        && !(shape.action() == DataAction.UPDATE
            && rejectUnmatched
            && session.hasRows("SELECT 1" + statements.fromUnmatched()));
  }
}
