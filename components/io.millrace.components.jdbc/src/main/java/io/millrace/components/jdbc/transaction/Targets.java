package io.millrace.components.jdbc.transaction;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.api.TableAction;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.dialect.Dialect.Trait;
import io.millrace.components.jdbc.sql.TableName;
import io.millrace.components.jdbc.table.Catalog;
import io.millrace.components.jdbc.table.ForeignKey;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Carries out the actions on a subjob's tables, so that no foreign key between them breaks. */
public final class Targets {
  private final UnitOfWork work;
  private final Session session;
  private final Dialect dialect;
  private final Catalog catalog;
  private final List<Target> all = new ArrayList<>();
  private final Set<Target> cleared = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<TableName> created = new HashSet<>();

  Targets(UnitOfWork work) {
    this.work = work;
    session = work.session();
    dialect = session.dialect();
    catalog = new Catalog(session);
  }

  /** Announces a target when its sink opens, and fails if its action does not suit the table. */
  void add(Target target) throws SQLException {
    boolean exists = target.table().exists() || work.successorOf(target.name()) != null;
    for (Target earlier : all) {
      exists |= earlier.name().equals(target.name());
    }
    if (!exists && !target.action().createsMissingTable()) {
      throw catalog.missing(target.name(), "actionOnTable: createIfNotExists would create it");
    }
    if (exists && target.action() == TableAction.CREATE) {
      throw new JobException(
          "table "
              + shown(target.name())
              + " exists already; set actionOnTable to createIfNotExists, truncate or dropAndCreate");
    }
    if (target.keepsDefinition()) {
      dialect.checkWritable(session.connection(), target.name());
    }
    all.add(target);
  }

  /** Whether an earlier sink writes the same table, and so may yet define it. */
  public boolean followsAnother(Target target) {
    return all.stream()
        .takeWhile(other -> other.context() != target.context())
        .anyMatch(other -> other.name().equals(target.name()));
  }

  /** Carries out a target's action, and returns the table to write to. */
  public TableName prepare(Target target) throws SQLException {
    if (target.action().discardsRows()) {
      clear(target);
    }
    if (exists(target) && !target.drops()) {
      warnOfLaterParents(target);
      return current(target.name());
    }
    dialect.checkName(target.name().name());
    created.add(target.name());
    if (!dialect.has(Trait.TRANSACTIONAL_DDL)) {
      return work.createSuccessor(target.name(), target.definition().get());
    }
    session.execute(
        "CREATE TABLE " + dialect.quote(target.name()) + " " + target.definition().get());
    return target.name();
  }

  private boolean exists(Target target) {
    return target.table().exists()
        || created.contains(target.name())
        || work.successorOf(target.name()) != null;
  }

  private TableName current(TableName table) {
    return requireNonNullElse(work.successorOf(table), table);
  }

  /** Empties or drops a table, after the tables that refer to it and are to be cleared anyway. */
  private void clear(Target target) throws SQLException {
    if (!exists(target) || !cleared.add(target)) {
      return;
    }
    TableName table = current(target.name());
    String rows = dialect.quote(table, target.partition());
    if (peek("SELECT 1 FROM " + rows)) {
      target.context().discardsRowsOf("table " + shown(target.name()));
    }
    List<ForeignKey> children = catalog.children(table);
    for (ForeignKey key : children) {
      if (!key.refersToItsOwnTable()) {
        clearChild(key, target);
      }
    }
    if (!target.drops()) {
      empty(rows, children, children.isEmpty() && target.partition() == null);
    } else if (dialect.has(Trait.TRANSACTIONAL_DDL)) {
      session.execute("DROP TABLE " + rows);
    } else {
      refuseIfViewsDepend(table);
      work.willDrop(target.name());
    }
  }

  private void refuseIfViewsDepend(TableName table) throws SQLException {
    List<String> views = dialect.viewsBoundTo(session.connection(), table);
    if (!views.isEmpty()) {
      throw new JobException(
          "table %s cannot be dropped while the view %s reads it; actionOnTable: truncate keeps both"
              .formatted(shown(table), dialect.shownName(views.get(0))));
    }
  }

  private void clearChild(ForeignKey key, Target parent) throws SQLException {
    boolean dropped = false;
    for (Target child : all) {
      if (child.name().equals(key.child()) && child.action().discardsRows()) {
        clear(child);
        dropped |= child.drops();
      }
    }
    String child = dialect.quote(key.child());
    if (dropped) {
      if (!parent.drops() && !dialect.has(Trait.TRANSACTIONAL_DDL)) {
        session.execute("DELETE FROM " + child); // It stands until the commit.
      }
    } else if (parent.drops()) {
      throw new JobException(
          "table %s cannot be dropped, since %s refers to it; drop both in one subjob, or truncate both"
              .formatted(shown(key.parent()), shown(key.child())));
    } else if (session.hasRows("SELECT 1 FROM " + child + " WHERE " + refers(key))) {
      // A cascade would otherwise delete or change these rows without a word.
      throw new JobException(
          ("table %1$s cannot be emptied, since rows of %2$s refer to it; truncate %2$s in the same"
                  + " subjob, after %1$s, or leave actionOnTable at none and use actionOnData: upsert")
              .formatted(shown(key.parent()), shown(key.child())));
    }
  }

  private String refers(ForeignKey key) {
    StringJoiner condition = new StringJoiner(" AND ");
    for (String column : key.columns()) {
      condition.add(dialect.quote(column) + " IS NOT NULL");
    }
    return condition.toString();
  }

  private void empty(String rows, List<ForeignKey> children, boolean whole) throws SQLException {
    if (whole && dialect.has(Trait.TRANSACTIONAL_DDL)) {
      // TRUNCATE takes a privilege of its own, and refuses a view.
      if (session.optionally(() -> session.execute(dialect.truncate(rows))) != null) {
        return;
      }
    }
    work.emptying().claim(rows);
    for (ForeignKey key : children) {
      if (key.refersToItsOwnTable()) {
        // Some databases check each row as it goes, and so stumble over the rows not yet deleted.
        String column = dialect.quote(key.columns().get(key.columns().size() - 1));
        session.optionally(() -> session.execute("UPDATE " + rows + " SET " + column + " = NULL"));
      }
    }
    session.execute("DELETE FROM " + rows);
  }

  /** Keeps no lock: two runs that both held one could never get the stronger one to truncate. */
  private boolean peek(String query) throws SQLException {
    Savepoint savepoint = session.connection().setSavepoint();
    boolean found = session.hasRows(query);
    session.connection().rollback(savepoint);
    session.release(savepoint);
    return found;
  }

  private void warnOfLaterParents(Target target) throws SQLException {
    int place = 0;
    while (all.get(place).context() != target.context()) {
      place++;
    }
    List<Target> later = all.subList(place + 1, all.size());
    if (later.isEmpty() || !target.adds()) {
      return;
    }
    for (ForeignKey key : catalog.parents(current(target.name()))) {
      for (Target parent : later) {
        if (parent.name().equals(key.parent()) && !key.refersToItsOwnTable()) {
          target
              .context()
              .note(
                  "%s refers to %s, which is written after it; if its rows are refused, move %s up in the job"
                      .formatted(
                          shown(key.child()), shown(key.parent()), parent.context().componentId()));
        }
      }
    }
  }

  private String shown(TableName table) {
    return dialect.shownName(table.name());
  }
}
