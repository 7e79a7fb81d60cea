package io.millrace.components.jdbc.write;

import io.millrace.api.data.Batch;
import io.millrace.api.data.DataType;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Vector;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.dialect.TemporaryTables;
import io.millrace.components.jdbc.sql.ColumnType;
import io.millrace.components.jdbc.sql.Declared;
import io.millrace.components.jdbc.sql.Loader;
import io.millrace.components.jdbc.sql.TableColumn;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A temporary table for some of a batch's columns, with each row's index beside them. */
final class Scratch {
  static final String ROW = "millrace_row";
  private static final AtomicInteger SERIAL = new AtomicInteger();

  private final Session session;
  private final TemporaryTables tables;
  private final Loader loader;
  private final String name;
  private final String create;
  private final int[] indexes;
  private final List<TableColumn> columns;
  private boolean used;

  private Scratch(
      Session session, TemporaryTables tables, Loader loader, Shape shape, int[] indexes) {
    this.session = session;
    this.tables = tables;
    this.loader = loader;
    this.indexes = indexes;
    name = tables.name("millrace_scratch_" + SERIAL.incrementAndGet());
    columns = shape.binding().columns(indexes);
    String list = session.dialect().list("", TableColumn.names(columns));
    create =
        tables.create(
            name, list + ", 1000000000 AS " + session.dialect().quote(ROW), shape.table());
    Declared integer = new Declared(Types.INTEGER, "int", 10, 0);
    columns.add(new TableColumn(ROW, 0, integer, ColumnType.of(DataType.INT), false, false));
  }

  /** Returns a new table, or null if the database or the user's privileges permit none. */
  static @Nullable Scratch create(Session session, Loader loader, Shape shape, int[] indexes)
      throws SQLException {
    TemporaryTables tables = session.dialect().temporaryTables();
    if (tables == null) {
      return null;
    }
    Scratch scratch = new Scratch(session, tables, loader, shape, indexes);
    return session.optionally(() -> session.execute(scratch.create)) == null ? null : scratch;
  }

  String name() {
    return name;
  }

  /** The statements that apply this table's rows. New ones go in in the input's order. */
  SetStatements statements(Shape shape) {
    Dialect dialect = session.dialect();
    if (!dialect.has(Dialect.Trait.SORTED_LOOKUPS)) {
      return new SetStatements(session, shape, name, "", false);
    }
    String key = dialect.list("", shape.binding().names(shape.key()));
    return new SetStatements(
        session,
        shape,
        "(SELECT * FROM " + name + " ORDER BY " + key + ")",
        " ORDER BY s." + dialect.quote(ROW),
        true);
  }

  /** Best called outside a savepoint, where PostgreSQL can give the space back at once. */
  void clear() throws SQLException {
    if (used) {
      for (String statement : tables.clear(name, create)) {
        session.execute(statement);
      }
      used = false;
    }
  }

  /** Replaces the table's rows. */
  void fill(Batch rows) throws SQLException {
    clear();
    used = true;
    Vector[] vectors = new Vector[indexes.length + 1];
    for (int index = 0; index < indexes.length; index++) {
      vectors[index] = rows.column(indexes[index]);
    }
    long[] numbers = new long[rows.size()];
    Arrays.setAll(numbers, row -> row);
    vectors[indexes.length] = new LongVector(DataType.INT, rows.size(), null, numbers);
    loader.load(
        name, columns, List.of(Batch.of(TableColumn.storedSchema(columns), rows.size(), vectors)));
  }

  /**
   * Returns the rows that a query finds.
   *
   * @param from the query from its {@code FROM} on, which calls this table {@code s}
   */
  BitSet find(String from) throws SQLException {
    BitSet rows = new BitSet();
    // Not prepared, since a constraint's text may hold a question mark.
    try (Statement statement = session.connection().createStatement();
        ResultSet found =
            statement.executeQuery("SELECT s." + session.dialect().quote(ROW) + from)) {
      while (found.next()) {
        rows.set(found.getInt(1));
      }
    }
    return rows;
  }

  void drop() throws SQLException {
    session.execute(tables.drop(name));
  }
}
