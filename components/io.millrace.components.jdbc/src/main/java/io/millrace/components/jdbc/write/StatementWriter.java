package io.millrace.components.jdbc.write;

import io.millrace.api.JobException;
import io.millrace.api.Rejects;
import io.millrace.api.RunContext;
import io.millrace.api.Sink;
import io.millrace.api.data.Batch;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.sql.Sql;
import io.millrace.components.jdbc.sql.Statements;
import io.millrace.components.jdbc.transaction.SubjobTransaction;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open JdbcRowOutput. */
public final class StatementWriter implements Sink.Writer<Piece>, Change {
  /** How many rows of any table the statements changed. */
  public static final String AFFECTED = "NB_LINE_AFFECTED";

  private final List<Bound> statements = new ArrayList<>();
  private final Session session;
  private final ChunkQueue queue;
  private final boolean batchable;

  /**
   * A statement and where its values come from.
   *
   * @param columns each parameter's input column, or -1 for a context value
   */
  private record Bound(String sql, int[] columns, @Nullable Object[] contextValues) {}

  private StatementWriter(
      List<Sql> sql, int batchSize, SubjobTransaction transaction, RunContext context) {
    session = transaction.session();
    for (Sql statement : sql) {
      List<String> names = statement.names();
      int[] columns = names.stream().mapToInt(context.input()::indexOf).toArray();
      @Nullable Object[] values = new Object[columns.length];
      for (int index = 0; index < columns.length; index++) {
        values[index] = columns[index] < 0 ? context.contextValue(names.get(index)) : null;
      }
      statements.add(new Bound(statement.text(session.dialect().questionMark()), columns, values));
    }
    batchable =
        statements.size() == 1
            && statements
                .get(0)
                .sql()
                .matches("(?is)\\s*(insert|update|delete|merge)\\b(?!.*\\breturning\\b).*");
    Isolator isolator = new Isolator(session, this, batchSize, false);
    context.afterCommit(() -> context.count(AFFECTED, isolator.total().updated));
    queue = new ChunkQueue(1, isolator::apply);
    transaction.stopBeforeAbort(queue);
  }

  public static Sink.Writer<?> open(
      List<Sql> sql, int batchSize, SubjobTransaction transaction, RunContext context) {
    return new StatementWriter(sql, batchSize, transaction, context);
  }

  @Override
  public Piece encode(Batch batch, Rejects rejects) {
    Batch rows = Piece.detached(batch);
    return new Piece(rows, rows);
  }

  @Override
  public void write(Piece piece, Rejects rejects) {
    try {
      queue.add(piece, rejects);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  @Override
  public void end(Rejects rejects) {
    try {
      queue.finish(rejects);
      session.closeStatements();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private JobException failure(SQLException cause) {
    return session.database().failure("running the statement", cause);
  }

  @Override
  public Outcome apply(Batch rows) throws SQLException {
    Outcome outcome = new Outcome();
    boolean batch = batchable && rows.size() > 1;
    if (batch) {
      session.prepared(statements.get(0).sql()).clearBatch(); // A refusal may have left rows in it.
    }
    for (int row = 0; row < rows.size(); row++) {
      for (Bound bound : statements) {
        PreparedStatement statement = bind(bound, rows, row);
        if (batch) {
          statement.addBatch();
        } else {
          outcome.updated += Statements.drain(statement, statement.execute());
        }
      }
    }
    if (batch) {
      for (int count : session.prepared(statements.get(0).sql()).executeBatch()) {
        outcome.updated += Math.max(0, count);
      }
    }
    return outcome;
  }

  private PreparedStatement bind(Bound bound, Batch rows, int row) throws SQLException {
    PreparedStatement statement = session.prepared(bound.sql());
    for (int index = 0; index < bound.columns().length; index++) {
      int column = bound.columns()[index];
      Object value = column < 0 ? bound.contextValues()[index] : rows.column(column).get(row);
      session.dialect().types().bindOrNull(statement, index + 1, null, value);
    }
    return statement;
  }

  @Override
  public boolean isOneStep() {
    return batchable;
  }
}
