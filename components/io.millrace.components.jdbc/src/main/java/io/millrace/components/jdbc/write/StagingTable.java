package io.millrace.components.jdbc.write;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.dialect.NamedLocks;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.sql.TableName;
import io.millrace.components.jdbc.table.Catalog;
import io.millrace.components.jdbc.table.Digest;
import io.millrace.components.jdbc.table.WorkTables;
import io.millrace.components.jdbc.transaction.UnitOfWork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The table that rows wait in. It is the user's own if that exists and this run can have it to
 * itself; otherwise it is created like the target, under a name of this run's, and dropped after.
 */
record StagingTable(TableName name, boolean isUsers) {
  /**
   * Finds or creates the table, and arranges for its clean-up.
   *
   * @param kept the columns of the target, unless that is yet to be created
   * @param definition defines a table like the target that is yet to be created
   */
  static StagingTable open(
      Write write,
      TableName target,
      @Nullable Binding kept,
      Supplier<String> definition,
      UnitOfWork work,
      RunContext context)
      throws IOException, SQLException {
    WorkTables workTables = work.workTables();
    Session side = workTables.side();
    TableName wanted = target;
    if (write.stagingTable() != null) {
      boolean qualified = write.stagingTable().contains(".");
      Catalog.Located located =
          new Catalog(side).locate(qualified ? null : target.schema(), write.stagingTable());
      wanted = located.name();
      if (wanted.equals(target)) {
        throw new JobException("stagingTable must not be the table itself");
      }
      if (located.exists() && claim(wanted, write, work, context)) {
        return new StagingTable(wanted, true);
      }
    }
    return new StagingTable(create(wanted, target, kept, definition, workTables), false);
  }

  /** Creates a table of this run's own, beside another and named after it. */
  static TableName create(
      TableName wanted,
      TableName target,
      @Nullable Binding kept,
      Supplier<String> definition,
      WorkTables workTables)
      throws SQLException {
    Dialect dialect = workTables.side().dialect();
    TableName own = workTables.name(WorkTables.Role.STAGE, wanted.name(), wanted);
    workTables.create(
        own,
        kept == null
            ? "CREATE TABLE " + dialect.quote(own) + " " + definition.get()
            : dialect.createLike(
                dialect.quote(own),
                dialect.list("", TableColumn.names(kept.columns())),
                dialect.quote(target)));
    return own;
  }

  /** Takes the user's table for this run, empty, or returns false if it cannot be had alone. */
  private static boolean claim(TableName table, Write write, UnitOfWork work, RunContext context)
      throws IOException, SQLException {
    Session side = work.workTables().side();
    NamedLocks locks = side.dialect().namedLocks();
    String lock = "millrace " + Digest.of(table.toString(), 32);
    if (locks == null
        || !work.workTables().takeOnce(table)
        || !locks.tryLock(side.connection(), lock)) {
      context.note(
          "staged in a table of its own, since it could not have "
              + write.stagingTable()
              + " to itself");
      return false;
    }
    side.dialect().checkWritable(side.connection(), table);
    // The marker outlives a kill, and tells the next run that the rows are ours to remove.
    Path marker =
        context
            .stateDirectory()
            .resolve("staging")
            .resolve(Digest.of(side.database().identity() + table, 32));
    String quoted = side.dialect().quote(table);
    if (side.hasRows("SELECT 1 FROM " + quoted)) {
      if (!write.clearStagingTable() && !Files.exists(marker)) {
        throw new JobException(
            "the staging table %s holds rows that this job did not put there; empty it, or set clearStagingTable: true"
                .formatted(write.stagingTable()));
      }
      side.execute("DELETE FROM " + quoted);
    }
    Files.createDirectories(marker.getParent());
    Files.writeString(marker, table + "\n");
    work.atEnd(
        committed -> {
          if (!committed) {
            work.workTables().side().execute("DELETE FROM " + quoted);
          }
          Files.deleteIfExists(marker);
        });
    return true;
  }

  /** A narrower or wider type on the way would change values, or let through what should not be. */
  void checkSameTypes(Binding staged, Binding target) {
    for (int index = 0; isUsers && index < staged.columns().size(); index++) {
      TableColumn here = staged.columns().get(index);
      TableColumn there = target.columns().get(index);
      if (!here.name().equalsIgnoreCase(there.name()) || !here.type().equals(there.type())) {
        throw new JobException(
            "the staging table %s has %s %s where the table has %s %s; make them the same, or drop it"
                .formatted(
                    name.name(),
                    here.name(),
                    here.declared().describe(),
                    there.name(),
                    there.declared().describe()));
      }
    }
  }
}
