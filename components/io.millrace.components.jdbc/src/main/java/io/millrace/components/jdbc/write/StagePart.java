package io.millrace.components.jdbc.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.api.Rejects;
import io.millrace.api.RunContext;
import io.millrace.api.Sink;
import io.millrace.api.data.Batch;
import io.millrace.api.data.DataType;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import io.millrace.api.spread.Shareable;
import io.millrace.components.jdbc.connect.Database;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.sql.TableName;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One attempt at loading a task's rows into a {@link TaskStage}. */
public final class StagePart implements Sink.Writer<Piece>, AutoCloseable {
  private final Plan plan;
  private final Database database;
  private final Shareable.Handover driver;
  private final Schema stored;
  private final ChunkQueue queue = new ChunkQueue(1, this::load);
  private @Nullable Session session;
  private long rows;
  private volatile @Nullable String trouble;

  /**
   * What the driver tells its tasks.
   *
   * @param columns those of the binding, and then the two marks
   */
  record Plan(TableName table, Binding binding, List<TableColumn> columns, boolean bulk)
      implements Serializable {}

  /**
   * What an attempt tells the driver.
   *
   * @param trouble why the table does not have all of its rows, if it does not
   */
  record Receipt(long attempt, long rows, @Nullable String trouble) {
    ByteBuffer encode() {
      byte[] text = requireNonNullElse(trouble, "").getBytes(UTF_8);
      ByteBuffer bytes = ByteBuffer.allocate(2 * Long.BYTES + text.length);
      return bytes.putLong(attempt).putLong(rows).put(text).flip();
    }

    static Receipt decode(ByteBuffer bytes) {
      return new Receipt(
          bytes.getLong(),
          bytes.getLong(),
          bytes.hasRemaining() ? UTF_8.decode(bytes).toString() : null);
    }
  }

  private StagePart(Plan plan, Database database, Shareable.Handover driver) {
    this.plan = plan;
    this.database = database;
    this.driver = driver;
    stored = TableColumn.storedSchema(plan.columns());
  }

  public static Sink.Writer<?> open(
      Serializable plan, Database database, RunContext context, Shareable.Handover driver)
      throws Exception {
    return context.sharedInSubjob(
        driver, StagePart.class, () -> new StagePart((Plan) plan, database, driver));
  }

  @Override
  public Piece encode(Batch batch, Rejects rejects) {
    return plan.binding().fit(batch, rejects);
  }

  @Override
  public void write(Piece piece, Rejects rejects) throws SQLException {
    driver.keep(piece.input());
    int size = piece.input().size();
    int width = stored.size() - 2;
    Vector[] columns = new Vector[stored.size()];
    Arrays.setAll(
        columns, index -> index < width ? piece.stored().column(index) : mark(size, index - width));
    queue.add(new Piece(piece.input(), Batch.of(stored, size, columns)), rejects);
    rows += size;
  }

  private Vector mark(int size, int which) {
    long[] values = new long[size];
    long attempt = driver.attempt();
    Arrays.setAll(values, row -> which == 0 ? attempt : rows + row);
    return new LongVector(DataType.LONG, size, null, values);
  }

  /** A database that has no connection to spare, or that tasks cannot reach, only costs time. */
  private void load(Chunk chunk) {
    if (trouble != null) {
      return;
    }
    try {
      session = session == null ? database.open() : session;
      if (!StagedRows.load(session, plan.table(), plan.columns(), plan.bulk(), chunk)) {
        trouble = "the staging table refused one";
      }
    } catch (SQLException e) {
      trouble = "in a task, " + database.failure("staging", e).getMessage();
    } catch (JobException e) {
      trouble = "a task " + e.getMessage();
    }
  }

  @Override
  public void end(Rejects rejects) throws SQLException {
    queue.finish(rejects);
    driver.send(new Receipt(driver.attempt(), rows, trouble).encode());
  }

  @Override
  public void close() throws SQLException {
    queue.close();
    if (session != null) {
      session.close();
    }
  }
}
