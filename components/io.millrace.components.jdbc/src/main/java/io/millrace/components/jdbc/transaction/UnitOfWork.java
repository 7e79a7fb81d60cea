package io.millrace.components.jdbc.transaction;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.api.Transaction;
import io.millrace.components.jdbc.connect.Database;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.sql.TableName;
import io.millrace.components.jdbc.table.WorkTables;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A transaction, with what makes it whole where DDL is not transactional: there, a new table is
 * filled under another name, and takes its own in one rename after the commit.
 */
public final class UnitOfWork {
  private final Session session;
  private final WorkTables workTables;
  private final Emptying emptying;
  private final Consumer<String> notes;
  private final Map<TableName, Successor> successors = new LinkedHashMap<>();
  private final List<TableName> dropOrder = new ArrayList<>();
  private final Deque<Ending> endings = new ArrayDeque<>();

  private record Successor(TableName table, boolean replaces) {}

  /** Clean-up that follows the transaction's end. */
  public interface Ending {
    void run(boolean committed) throws IOException, SQLException;
  }

  UnitOfWork(Database database, RunContext context) throws SQLException {
    session = database.open();
    workTables = new WorkTables(database);
    emptying = new Emptying(session);
    notes = context::note;
    try {
      session.dialect().beginWrite(session.connection());
    } catch (SQLException e) {
      session.close();
      throw e;
    }
  }

  public Session session() {
    return session;
  }

  void awaitTurnToWrite() {
    try {
      session.dialect().awaitTurnToWrite(session.connection());
    } catch (SQLException e) {
      throw session.database().failure("starting to write to " + session.database(), e);
    }
  }

  public WorkTables workTables() {
    return workTables;
  }

  Emptying emptying() {
    return emptying;
  }

  public void atEnd(Ending ending) {
    endings.push(ending);
  }

  /** The table that stands in for one of this name until the commit, if any does. */
  public @Nullable TableName successorOf(TableName table) {
    Successor successor = successors.get(table);
    return successor == null ? null : successor.table();
  }

  /** Notes that an existing table will be dropped, after those that were noted before it. */
  public void willDrop(TableName table) {
    dropOrder.add(table);
  }

  /**
   * Creates a table that takes its name at the commit.
   *
   * @param definition what follows the name in {@code CREATE TABLE}
   */
  public TableName createSuccessor(TableName table, String definition) throws SQLException {
    TableName successor = workTables.name(WorkTables.Role.NEW, table.name(), table);
    workTables.create(
        successor, "CREATE TABLE " + session.dialect().quote(successor) + " " + definition);
    Successor earlier = successors.get(table);
    successors.put(
        table,
        new Successor(successor, earlier == null ? dropOrder.contains(table) : earlier.replaces()));
    return successor;
  }

  void prepare() {
    try {
      session.dialect().checkDeferred(session.connection());
    } catch (SQLException e) {
      throw session.database().failure("checking the deferred constraints", e);
    }
  }

  void commit() {
    Database database = session.database();
    try {
      session.live().commit();
    } catch (SQLException e) {
      JobException failure = database.failure("committing", e);
      throw leavesDoubt(e) ? new Transaction.OutcomeUnknown(failure.getMessage(), e) : failure;
    }
    try {
      swap();
    } catch (SQLException e) {
      String message =
          database.failure("putting the new " + successors.keySet() + " in place", e).getMessage()
              + "; changes to other tables of this connection did commit";
      throw leavesDoubt(e)
          ? new Transaction.OutcomeUnknown(message, e)
          : new JobException(message, e);
    }
    try {
      session.dialect().makeDurable(session.live());
      session.live();
    } catch (SQLException e) {
      throw new Transaction.OutcomeUnknown(
          database.failure("saving the commit", e).getMessage(), e);
    }
    end(true);
  }

  private boolean leavesDoubt(SQLException failure) {
    return Database.isLost(failure) || session.isGone();
  }

  private void swap() throws SQLException {
    List<TableName> tables = new ArrayList<>(successors.keySet());
    tables.sort(Comparator.comparingInt(dropOrder::indexOf));
    List<Map.Entry<TableName, TableName>> renames = new ArrayList<>();
    for (TableName table : tables) {
      Successor successor = requireNonNull(successors.get(table));
      if (successor.replaces()) {
        renames.add(Map.entry(table, workTables.name(WorkTables.Role.OLD, table.name(), table)));
      }
      renames.add(Map.entry(successor.table(), table));
    }
    if (renames.isEmpty()) {
      return;
    }
    List<String> statements = session.dialect().rename(renames);
    int done = 0;
    try {
      for (; done < statements.size(); done++) {
        session.execute(statements.get(done));
        session.connection().commit();
      }
    } catch (SQLException e) {
      // More than one statement means one for each rename.
      for (int undo = done - 1; undo >= 0; undo--) {
        Map.Entry<TableName, TableName> rename = renames.get(undo);
        workTables
            .side()
            .execute(
                session
                    .dialect()
                    .rename(List.of(Map.entry(rename.getValue(), rename.getKey())))
                    .get(0));
      }
      throw e;
    }
    for (Map.Entry<TableName, TableName> rename : renames) {
      workTables.renamed(rename.getKey(), rename.getValue());
    }
  }

  void rollback() throws SQLException {
    try {
      session.rollback();
    } finally {
      end(false);
    }
  }

  /** The outcome stands by now, so trouble is only worth a note. */
  private void end(boolean committed) {
    successors.clear();
    dropOrder.clear();
    try (workTables) {
      emptying.release();
      while (!endings.isEmpty()) {
        endings.pop().run(committed);
      }
    } catch (SQLException e) {
      noteLeftovers(session.database().reason(e));
    } catch (IOException | JobException e) {
      noteLeftovers(String.valueOf(e.getMessage()));
    }
  }

  private void noteLeftovers(String reason) {
    notes.accept("its work tables are left for the next run to remove: " + reason);
  }

  void close() {
    try {
      session.close();
    } catch (SQLException e) {
      notes.accept("while disconnecting: " + session.database().reason(e));
    }
  }
}
