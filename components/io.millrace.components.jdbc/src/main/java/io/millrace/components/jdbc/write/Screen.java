package io.millrace.components.jdbc.write;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.data.Batch;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.sql.Loader;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.sql.TableName;
import io.millrace.components.jdbc.table.Catalog;
import io.millrace.components.jdbc.table.ForeignKey;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Picks out the rows that a table's constraints will probably refuse, so that the others can still
 * go in bulk. It only guesses: the database itself then accepts or refuses each suspect.
 */
final class Screen {
  private final Session session;
  private final Dialect dialect;
  private final Shape shape;
  private final List<int[]> uniqueKeys = new ArrayList<>();
  private final List<Test> tests = new ArrayList<>();
  private final int[] required;
  private final @Nullable Scratch scratch;

  /** A condition that suspects meet, and the table and key that it looks up, if any. */
  private record Test(String condition, String table, List<String> key) {}

  Screen(Session session, Loader loader, Shape shape, TableName table) throws SQLException {
    this.session = session;
    this.shape = shape;
    dialect = session.dialect();
    List<TableColumn> columns = shape.columns();
    required =
        IntStream.range(0, columns.size())
            .filter(index -> !columns.get(index).nullable())
            .toArray();
    Catalog catalog = new Catalog(session);
    List<String> checks = session.optionally(() -> dialect.checks(session.connection(), table));
    for (String check : requireNonNullElse(checks, List.<String>of())) {
      tests.add(new Test("NOT (" + check + ")", shape.table(), List.of()));
    }
    for (ForeignKey key : catalog.parents(table)) {
      addForeignKey(key);
    }
    // Under the other actions, a row may well meet its own earlier self.
    if (shape.action() == DataAction.INSERT) {
      for (List<String> index : catalog.indexes(table, true)) {
        addUniqueKey(index);
      }
    }
    String all =
        String.join(" ", tests.stream().map(Test::condition).toList()).toLowerCase(Locale.ROOT);
    int[] named =
        IntStream.range(0, columns.size())
            .filter(index -> all.contains(columns.get(index).name().toLowerCase(Locale.ROOT)))
            .toArray();
    scratch = named.length == 0 ? null : Scratch.create(session, loader, shape, named);
  }

  private void addForeignKey(ForeignKey key) {
    if (TableColumn.names(shape.columns()).containsAll(key.columns())) {
      StringJoiner complete = new StringJoiner(" AND ");
      StringJoiner same = new StringJoiner(" AND ");
      for (int index = 0; index < key.columns().size(); index++) {
        String column = "s." + dialect.quote(key.columns().get(index));
        complete.add(column + " IS NOT NULL");
        same.add("t." + dialect.quote(key.parentColumns().get(index)) + " = " + column);
      }
      String parent = dialect.quote(key.parent());
      String orphan =
          "%s AND NOT EXISTS (SELECT 1 FROM %s t WHERE %s)".formatted(complete, parent, same);
      tests.add(new Test(orphan, parent, key.parentColumns()));
    }
  }

  private void addUniqueKey(List<String> index) {
    List<String> names = TableColumn.names(shape.columns());
    if (names.containsAll(index)) {
      uniqueKeys.add(index.stream().mapToInt(names::indexOf).toArray());
      String taken =
          "EXISTS (SELECT 1 FROM %s t WHERE %s)"
              .formatted(shape.table(), dialect.equalities("t.", "s.", index, " AND "));
      tests.add(new Test(taken, shape.table(), index));
    }
  }

  BitSet suspects(Batch rows) throws SQLException {
    BitSet suspects = Keys.withNulls(rows, required);
    for (int[] key : uniqueKeys) {
      BitSet repeats = Keys.repeats(rows, key);
      repeats.andNot(Keys.withNulls(rows, key));
      suspects.or(repeats);
    }
    if (scratch == null) {
      return suspects;
    }
    scratch.clear();
    Session.Query<Boolean> fill =
        () -> {
          scratch.fill(withoutSuspects(rows, suspects));
          return true;
        };
    int[] filled = Keys.others(suspects, rows.size()).stream().toArray();
    if (filled.length > 0 && session.optionally(fill) != null) {
      for (Test test : tests) {
        Session.Query<BitSet> find =
            () -> scratch.find(" FROM " + scratch.name() + " s WHERE " + test.condition());
        // It fails if it reads a column that the input lacks, or a table that the user may not.
        BitSet found =
            session.optionally(
                test.key().isEmpty()
                    ? find
                    : () -> session.matchingByKey(test.table(), test.key(), find));
        if (found != null) {
          found.stream().forEach(row -> suspects.set(filled[row]));
        }
      }
    }
    return suspects;
  }

  private static Batch withoutSuspects(Batch rows, BitSet suspects) {
    return Keys.select(rows, Keys.others(suspects, rows.size()));
  }

  void close() throws SQLException {
    if (scratch != null) {
      scratch.drop();
    }
  }
}
