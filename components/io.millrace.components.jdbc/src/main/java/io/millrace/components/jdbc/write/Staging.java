package io.millrace.components.jdbc.write;

import io.millrace.api.Rejects;
import io.millrace.api.RunContext;
import io.millrace.api.Spill;
import io.millrace.api.data.Batch;
import io.millrace.components.jdbc.connect.Database;
import io.millrace.components.jdbc.connect.Pool;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.sql.Loader;
import io.millrace.components.jdbc.sql.Statements;
import java.io.IOException;
import java.sql.SQLException;
import java.util.StringJoiner;

/**
 * Loads a staging table on several connections, and then moves its rows in one statement. The rows
 * are also kept on disk: if any is refused, or their order matters, all take the direct way
 * instead.
 */
final class Staging implements AutoCloseable {
  private final StagingTable table;
  private final Binding binding;
  private final Write write;
  private final Pool pool;
  private final ChunkQueue queue;
  private final Spill kept;
  private long rows;
  private volatile boolean refused;

  Staging(StagingTable table, Binding binding, Write write, Database database, RunContext context)
      throws IOException {
    this.table = table;
    this.binding = binding;
    this.write = write;
    kept = context.spill(context.input());
    pool = new Pool(database, write.writers());
    queue = new ChunkQueue(write.writers(), this::load);
    context.onCancel(pool::cut);
  }

  Binding binding() {
    return binding;
  }

  void add(Piece piece, Rejects rejects) throws IOException, SQLException {
    if (piece.input().size() > 0) {
      kept.write(piece.input());
      rows += piece.input().size();
      queue.add(piece, rejects);
    }
  }

  private void load(Chunk chunk) throws SQLException {
    if (refused) {
      return;
    }
    Session session = pool.take();
    Dialect dialect = session.dialect();
    String quoted = dialect.quote(table.name());
    try {
      Loader loader = write.bulk() ? dialect.loader(session.connection(), table.name()) : null;
      if (loader != null) {
        loader.load(quoted, binding.columns(), chunk.batches());
      } else {
        Change insert =
            new RowChange(
                session, new Shape(DataAction.INSERT, quoted, binding, new int[0], new int[0]));
        for (Batch batch : chunk.batches()) {
          insert.apply(batch);
        }
      }
      session.connection().commit();
    } catch (SQLException e) {
      if (!dialect.isRefusal(Database.underlying(e))) {
        throw e;
      }
      refused = true;
    }
    pool.give(session);
  }

  void finish(Rejects rejects) throws SQLException {
    queue.finish(rejects);
    pool.close();
  }

  /** Applies the staged rows to the target, in its transaction. */
  void moveInto(Session session, Shape shape, Isolator isolator, ChunkQueue direct, Rejects rejects)
      throws IOException, SQLException {
    table.checkSameTypes(binding, shape.binding());
    String stage = session.dialect().quote(table.name());
    SetStatements statements = new SetStatements(session, shape, stage, "");
    boolean moved =
        !refused && isPlain(statements) && isolator.attempt(false, statements::apply) == null;
    isolator.settle();
    if (table.isUsers()) {
      session.execute("DELETE FROM " + stage);
    }
    for (int batch = 0; !moved && batch < kept.size(); batch++) {
      direct.add(shape.binding().fit(kept.read(batch), rejects), rejects);
    }
  }

  /** Whether the stage holds just this run's rows, and they can all be applied at once. */
  private boolean isPlain(SetStatements statements) throws SQLException {
    Session session = statements.session();
    Shape shape = statements.shape();
    StringJoiner complete = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
    for (String key : shape.binding().names(shape.key())) {
      complete.add(session.dialect().quote(key) + " IS NOT NULL");
    }
    String count = "SELECT " + session.dialect().count() + " FROM " + statements.stage() + complete;
    return Long.parseLong(Statements.value(session.connection(), count)) == rows
        && !(shape.action().needsKey() && statements.hasRepeatedKey())
        && !(shape.action() == DataAction.UPDATE
            && write.rejectUnmatched()
            && session.hasRows("SELECT 1" + statements.fromUnmatched()));
  }

  @Override
  public void close() throws SQLException {
    try (pool) {
      queue.close();
    }
  }
}
