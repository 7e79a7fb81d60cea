package io.millrace.components.jdbc.write;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.Rejects;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.data.Batch;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.sql.TableName;
import io.millrace.components.jdbc.table.Catalog;
import io.millrace.components.jdbc.transaction.SubjobTransaction;
import io.millrace.components.jdbc.transaction.Target;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An open JdbcScd. */
public final class DimensionWriter implements Sink.Writer<Piece> {
  private static final int BATCH_SIZE = 2000;

  private final Dimension dimension;
  private final SubjobTransaction transaction;
  private final SinkContext context;
  private final Session session;
  private final Target target;
  private @Nullable Binding binding;
  private @Nullable ChunkQueue queue;

  private DimensionWriter(Dimension dimension, SubjobTransaction transaction, SinkContext context)
      throws Exception {
    this.dimension = dimension;
    this.transaction = transaction;
    this.context = context;
    session = transaction.session();
    target =
        new Target(
            new Catalog(session).locate(dimension.schemaName(), dimension.table()),
            dimension.tableAction(),
            true,
            () -> dimension.definition(session.dialect(), context.input()),
            null,
            context);
    transaction.add(target);
  }

  public static Sink.Writer<?> open(
      Dimension dimension, SubjobTransaction transaction, SinkContext context) throws Exception {
    try {
      return new DimensionWriter(dimension, transaction, context);
    } catch (SQLException e) {
      throw transaction.session().database().failure("opening table " + dimension.table(), e);
    }
  }

  @Override
  public void begin() {
    try {
      TableName table = transaction.targets().prepare(target);
      List<TableColumn> available = new Catalog(session).columnsToWrite(table);
      Map<String, String> targets = new LinkedHashMap<>();
      for (String name : context.input().names()) {
        targets.put(name, name.equals(dimension.effective()) ? dimension.startColumn() : name);
      }
      binding =
          new Binding(context.input(), targets, available, "table " + dimension.table(), false);
      Change change =
          new DimensionChange(
              session,
              session.dialect().quote(table),
              dimension,
              binding,
              new VersionColumns(dimension, binding, available, context.now()));
      Isolator isolator = new Isolator(session, change, BATCH_SIZE, false);
      isolator.total().reportOnCommit(context);
      queue = new ChunkQueue(1, isolator::apply);
      transaction.stopBeforeAbort(queue);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  @Override
  public Piece encode(Batch batch, Rejects rejects) {
    return requireNonNull(binding).fit(batch, rejects);
  }

  @Override
  public void write(Piece piece, Rejects rejects) {
    try {
      requireNonNull(queue).add(piece, rejects);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  @Override
  public void end(Rejects rejects) {
    try {
      requireNonNull(queue).finish(rejects);
      session.closeStatements();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private JobException failure(SQLException cause) {
    return session.database().failure("writing table " + dimension.table(), cause);
  }
}
