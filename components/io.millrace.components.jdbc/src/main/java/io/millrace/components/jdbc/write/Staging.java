package io.millrace.components.jdbc.write;

import io.millrace.api.Rejects;
import io.millrace.api.RunContext;
import io.millrace.api.Spill;
import io.millrace.components.jdbc.connect.Database;
import io.millrace.components.jdbc.connect.Pool;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.sql.TableName;
import java.io.IOException;
import java.sql.SQLException;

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

  TableName table() {
    return table.name();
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
    if (!StagedRows.load(session, table.name(), binding.columns(), write.bulk(), chunk)) {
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
    boolean moved =
        !refused
            && new StagedRows(stage, "", rows)
                .moveInto(session, shape, isolator, write.rejectUnmatched());
    if (table.isUsers()) {
      session.execute("DELETE FROM " + stage);
    }
    for (int batch = 0; !moved && batch < kept.size(); batch++) {
      direct.add(shape.binding().fit(kept.read(batch), rejects), rejects);
    }
  }

  @Override
  public void close() throws SQLException {
    try (pool) {
      queue.close();
    }
  }
}
