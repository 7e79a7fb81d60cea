package io.millrace.components.jdbc.write;

import io.millrace.api.JobException;
import io.millrace.api.data.Batch;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.sql.TableColumn;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;

/** Runs a statement for each row of a batch, as JDBC batches. A key that is null matches null. */
final class RowStatements {
  private static final int LOOKUPS_PER_QUERY = 50;

  private final Session session;
  private final Dialect dialect;
  private final List<TableColumn> columns;
  private final int[] key;
  private final String table;
  private final String[] keyNames;
  private final String wholeKey;

  /**
   * Makes the statements of a table.
   *
   * @param columns those of the batches
   * @param key indexes into {@code columns}
   */
  RowStatements(Session session, String table, List<TableColumn> columns, int[] key) {
    this.session = session;
    this.table = table;
    this.columns = columns;
    this.key = key;
    dialect = session.dialect();
    keyNames = new String[key.length];
    Arrays.setAll(keyNames, index -> dialect.quote(columns.get(key[index]).name()));
    wholeKey = String.join(" = ? AND ", keyNames) + " = ?";
  }

  /** A statement's text up to its key, and the columns that its parameters take. */
  record Template(String sql, int[] parameters, boolean keyed) {}

  Template insert(int[] indexes) {
    List<TableColumn> chosen = Arrays.stream(indexes).mapToObj(columns::get).toList();
    String values = "VALUES (" + String.join(", ", Collections.nCopies(indexes.length, "?")) + ")";
    return new Template(dialect.insert(table, chosen, values), indexes, false);
  }

  /**
   * Returns an update by key.
   *
   * @param condition narrows it further; empty, or ending in {@code AND}
   */
  Template update(int[] indexes, String condition) {
    StringJoiner assignments = new StringJoiner(", ");
    for (int index : indexes) {
      assignments.add(dialect.quote(columns.get(index).name()) + " = ?");
    }
    return new Template(
        dialect.update(table) + " SET " + assignments + " WHERE " + condition, indexes, true);
  }

  Template delete() {
    return new Template("DELETE FROM " + table + " WHERE ", new int[0], true);
  }

  /** Returns how many of the table's rows each row changed. */
  int[] run(Template template, Batch rows) throws SQLException {
    int[] counts = new int[rows.size()];
    int start = 0;
    while (start < rows.size()) {
      String condition = template.keyed() ? condition(rows, start) : "";
      PreparedStatement statement = session.prepared(template.sql() + condition);
      int end = start + 1;
      while (end < rows.size() && (!template.keyed() || condition(rows, end).equals(condition))) {
        end++;
      }
      if (end == start + 1) {
        bind(statement, template, rows, start);
        counts[start] = count(statement.executeUpdate(), template);
      } else {
        statement.clearBatch(); // A refusal may have left rows in it.
        for (int row = start; row < end; row++) {
          bind(statement, template, rows, row);
          statement.addBatch();
        }
        int[] changed = statement.executeBatch();
        for (int row = start; row < end; row++) {
          counts[row] = count(changed[row - start], template);
        }
      }
      start = end;
    }
    return counts;
  }

  private static int count(int reported, Template template) {
    if (reported < 0 && template.keyed()) {
      throw new JobException(
          "the driver does not tell which rows of a batch were found; switch off its batch rewriting, or set batchSize: 1");
    }
    return reported < 0 ? 1 : reported;
  }

  private void bind(PreparedStatement statement, Template template, Batch rows, int row)
      throws SQLException {
    int parameter = 1;
    for (int index : template.parameters()) {
      dialect
          .types()
          .bindOrNull(statement, parameter++, columns.get(index), rows.column(index).get(row));
    }
    if (template.keyed()) {
      bindKey(statement, parameter, rows, row);
    }
  }

  private int bindKey(PreparedStatement statement, int first, Batch rows, int row)
      throws SQLException {
    int parameter = first;
    for (int index : key) {
      Object value = rows.column(index).get(row);
      if (value != null) {
        dialect.types().bind(statement, parameter++, columns.get(index), value);
      }
    }
    return parameter;
  }

  private String condition(Batch rows, int row) {
    boolean whole = true;
    for (int index : key) {
      whole &= !rows.column(index).isNull(row);
    }
    if (whole) {
      return wholeKey;
    }
    StringJoiner condition = new StringJoiner(" AND ");
    for (int index = 0; index < key.length; index++) {
      condition.add(keyNames[index] + (rows.column(key[index]).isNull(row) ? " IS NULL" : " = ?"));
    }
    return condition.toString();
  }

  /** Told of each of the table's rows that has a row's key. Its columns start at the second. */
  interface Matches {
    void found(int row, ResultSet match) throws SQLException;
  }

  /**
   * Looks up each row's key. Many lookups go in one query, each as a branch of its own, so that the
   * database alone decides which keys are equal.
   *
   * @param condition narrows the lookup; empty, or ending in {@code AND}
   */
  void lookUp(Batch rows, List<String> wanted, String condition, Matches matches)
      throws SQLException {
    String rest =
        (wanted.isEmpty() ? "" : ", " + dialect.list("", wanted))
            + " FROM "
            + table
            + " WHERE "
            + condition;
    BitSet nulls = Keys.withNulls(rows, key);
    int start = 0;
    while (start < rows.size()) {
      int nextNull = nulls.nextSetBit(start);
      boolean many =
          !dialect.has(Dialect.Trait.EMBEDDED)
              && start + LOOKUPS_PER_QUERY <= (nextNull < 0 ? rows.size() : nextNull);
      int count = many ? LOOKUPS_PER_QUERY : 1;
      StringJoiner query = new StringJoiner(" UNION ALL ");
      for (int offset = 0; offset < count; offset++) {
        query.add("SELECT " + offset + rest + condition(rows, start + offset));
      }
      PreparedStatement statement = session.prepared(query.toString());
      int parameter = 1;
      for (int offset = 0; offset < count; offset++) {
        parameter = bindKey(statement, parameter, rows, start + offset);
      }
      try (ResultSet results = statement.executeQuery()) {
        while (results.next()) {
          matches.found(start + results.getInt(1), results);
        }
      }
      start += count;
    }
  }
}
