package io.millrace.components.jdbc.write;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.Rejects;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.spread.Shareable;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect.Trait;
import io.millrace.components.jdbc.sql.Spelling;
import io.millrace.components.jdbc.sql.TableName;
import io.millrace.components.jdbc.table.Catalog;
import io.millrace.components.jdbc.table.WorkTables;
import io.millrace.components.jdbc.transaction.SubjobTransaction;
import io.millrace.components.jdbc.transaction.Target;
import io.millrace.support.text.Names;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An open JdbcTableOutput. */
public final class TableWriter implements Shareable.Whole<Piece> {
  private final Write write;
  private final SinkContext context;
  private final SubjobTransaction transaction;
  private final Session session;
  private final Catalog catalog;
  private final Target target;
  private final List<String> keys;
  private final @Nullable Staging staging;
  private @Nullable TaskStage tasks;
  private @Nullable Direct direct;

  /** The way into the target itself. */
  record Direct(Shape shape, Applier applier, ChunkQueue queue) {}

  private TableWriter(Write write, SubjobTransaction transaction, SinkContext context)
      throws Exception {
    this.write = write;
    this.context = context;
    this.transaction = transaction;
    session = transaction.session();
    catalog = new Catalog(session);
    Catalog.Located table = catalog.locate(write.schemaName(), write.table());
    target =
        new Target(
            table,
            write.tableAction(),
            write.action().inserts(),
            () -> definition(true),
            catalog.partition(table.name(), write.partition()),
            context);
    transaction.add(target);
    keys = keys();

    staging = wantsStaging() ? stage() : null;
  }

  public static Sink.Writer<?> open(Write write, SubjobTransaction transaction, SinkContext context)
      throws Exception {
    try {
      return new TableWriter(write, transaction, context);
    } catch (SQLException e) {
      throw transaction.session().database().failure("opening table " + write.table(), e);
    }
  }

  /** The input columns that rows are matched by. */
  private List<String> keys() throws SQLException {
    if (!write.action().needsKey()) {
      return List.of();
    }
    if (!write.keys().isEmpty()) {
      return write.keys();
    }
    List<String> inputNames = context.input().names();
    List<String> targetNames = inputNames.stream().map(write::columnFor).toList();
    List<String> primary = target.keepsDefinition() ? catalog.primaryKey(target.name()) : List.of();
    List<String> found = new ArrayList<>();
    for (String column : primary) {
      int index = Spelling.loosely(column, targetNames);
      if (index >= 0) {
        found.add(inputNames.get(index));
      }
    }
    if (primary.isEmpty() || found.size() < primary.size()) {
      throw new JobException(
          "%s needs a key, and %s; mark columns as key in the schema, or list them in keys"
              .formatted(
                  Names.of(write.action()),
                  primary.isEmpty()
                      ? "table " + write.table() + " has no primary key"
                      : "the input lacks some of the primary key " + primary));
    }
    return found;
  }

  private String definition(boolean constrained) {
    List<Column> columns = new ArrayList<>();
    for (Column column : context.input().columns()) {
      columns.add(column.withName(write.columnFor(column.name())));
    }
    return Definition.of(
        session.dialect(), columns, keys.stream().map(write::columnFor).toList(), constrained);
  }

  private boolean wantsStaging() {
    if (write.stagingTable() == null && write.writers() == 1) {
      return false;
    }
    String obstacle =
        session.dialect().has(Trait.SINGLE_WRITER)
            ? "this database takes one writer at a time"
            : transaction.isShared() ? "it is part of a JdbcConnection's transaction" : null;
    if (obstacle != null) {
      context.note("wrote straight to its table, still in one step, since " + obstacle);
    }
    return obstacle == null;
  }

  private Staging stage() throws SQLException, IOException {
    Session side = transaction.work().workTables().side();
    Binding kept = target.keepsDefinition() ? bind(side, target.name()) : null;
    StagingTable table =
        StagingTable.open(
            write, target.name(), kept, () -> definition(false), transaction.work(), context);
    Binding binding = bind(side, table.name());
    if (kept != null) {
      table.checkSameTypes(binding, kept);
    }
    Staging started = new Staging(table, binding, write, session.database(), context);
    transaction.stopBeforeAbort(started);
    return started;
  }

  private Binding bind(Session through, TableName table) throws SQLException {
    Map<String, String> targets = new LinkedHashMap<>();
    for (String name : write.action() == DataAction.DELETE ? keys : context.input().names()) {
      targets.put(name, write.columnFor(name));
    }
    String label =
        "table "
            + (table.equals(target.name()) || WorkTables.isWorkTable(table)
                ? write.table()
                : table.name());
    return new Binding(
        context.input(),
        targets,
        new Catalog(through).columnsToWrite(table),
        label,
        write.emptyAsNull());
  }

  @Override
  public Shareable.Answer share(Shareable.Tasks where) {
    String obstacle = obstacleToTasks(where);
    if (obstacle != null) {
      return new Shareable.Declined(obstacle);
    }
    try {
      WorkTables workTables = transaction.work().workTables();
      Session side = workTables.side();
      Binding kept = target.keepsDefinition() ? bind(side, target.name()) : null;
      TableName beside = staging == null ? target.name() : staging.table();
      TableName table =
          StagingTable.create(beside, target.name(), kept, () -> definition(false), workTables);
      TaskStage stage = new TaskStage(table, kept == null ? bind(side, table) : kept);
      Serializable plan = stage.mark(side, write.bulk());
      tasks = stage;
      return new Shareable.Shared(plan, "which load a staging table that the driver moves", true);
    } catch (SQLException e) {
      return new Shareable.Declined(
          "it cannot create a staging table for tasks: " + session.database().reason(e));
    }
  }

  private @Nullable String obstacleToTasks(Shareable.Tasks where) {
    if (!session.dialect().has(Trait.STAGES_FOR_TASKS)) {
      return "tasks write only to PostgreSQL, MariaDB and MySQL";
    } else if (transaction.isShared()) {
      return "it writes inside the job's transaction";
    } else if (transaction.targets().followsAnother(target)) {
      return "an earlier output writes the same table";
    } else if (where == Shareable.Tasks.IN_THIS_PROCESS && staging == null) {
      return "the tasks are in its process, and staging would only write each row twice";
    }
    return where == Shareable.Tasks.ELSEWHERE && session.database().isOnThisMachine()
        ? "its database is on this machine's loopback address"
        : null;
  }

  @Override
  public void receive(ByteBuffer piece) {
    requireNonNull(tasks).receive(StagePart.Receipt.decode(piece));
  }

  @Override
  public void kept(Shareable.KeptRows rows) {
    requireNonNull(tasks).kept(rows);
  }

  @Override
  public void begin() {
    try {
      if (staging == null && tasks == null) {
        direct = openTarget();
      }
    } catch (SQLException e) {
      throw session.database().failure("preparing table " + write.table(), e);
    }
  }

  private Direct openTarget() throws SQLException {
    TableName table = transaction.targets().prepare(target);
    Binding binding = bind(session, table);
    List<String> updated = new ArrayList<>();
    if (write.action() == DataAction.UPDATE || write.action() == DataAction.UPSERT) {
      updated.addAll(context.input().names());
      updated.removeAll(keys);
      updated.removeAll(write.keepOnUpdate());
    }
    if (write.action() == DataAction.UPDATE && updated.isEmpty()) {
      throw new JobException("update has no column to set, since all are keys or in keepOnUpdate");
    }
    Shape shape =
        new Shape(
            write.action(),
            session.dialect().quote(table, target.partition()),
            binding,
            binding.indexesOf(keys),
            binding.indexesOf(updated));
    if (write.action().needsKey()
        && target.keepsDefinition()
        && !catalog.isIndexed(table, binding.names(shape.key()))) {
      context.note(
          "no index of table "
              + write.table()
              + " starts with a column of the key, so finding rows is slow");
    }
    Applier applier = new Applier(session, shape, table, write);
    applier.isolator().total().reportOnCommit(context);
    ChunkQueue queue = new ChunkQueue(1, applier);
    transaction.stopBeforeAbort(queue);
    return new Direct(shape, applier, queue);
  }

  @Override
  public Piece encode(Batch batch, Rejects rejects) {
    return (staging == null ? requireNonNull(direct).shape().binding() : staging.binding())
        .fit(batch, rejects);
  }

  @Override
  public void write(Piece piece, Rejects rejects) throws IOException {
    try {
      if (staging == null) {
        requireNonNull(direct).queue().add(piece, rejects);
      } else {
        staging.add(piece, rejects);
      }
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  @Override
  public void end(Rejects rejects) throws Exception {
    try {
      if (tasks != null) {
        if (staging != null) {
          staging.finish(rejects);
        }
        direct = openTarget();
        tasks.moveInto(session, direct, write, rejects, context);
      } else if (staging != null) {
        staging.finish(rejects);
        direct = openTarget();
        staging.moveInto(
            session, direct.shape(), direct.applier().isolator(), direct.queue(), rejects);
      }
      requireNonNull(direct).queue().finish(rejects);
      direct.applier().close();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private JobException failure(SQLException cause) {
    return session.database().failure("writing table " + write.table(), cause);
  }
}
