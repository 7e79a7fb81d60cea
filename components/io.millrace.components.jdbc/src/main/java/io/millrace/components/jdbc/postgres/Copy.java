package io.millrace.components.jdbc.postgres;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.Batch;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.components.jdbc.sql.Cursor;
import io.millrace.components.jdbc.sql.EncodedRows;
import io.millrace.components.jdbc.sql.Loader;
import io.millrace.components.jdbc.sql.Sql;
import io.millrace.components.jdbc.sql.TabbedRows;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.sql.VendorApi;
import io.millrace.support.delimited.value.ValueWriter;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** COPY, through whichever copy of PostgreSQL's driver made the connection. */
public final class Copy implements Loader {
  private static final Set<String> PLAIN_TEXT = Set.of("text", "varchar", "bpchar", "json");

  private final Connection connection;
  private final UnaryOperator<String> quote;
  private final Object manager;
  private final VendorApi api;

  private Copy(Connection connection, UnaryOperator<String> quote, Object manager) {
    this.connection = connection;
    this.quote = quote;
    this.manager = manager;
    api = new VendorApi(manager.getClass());
  }

  /** Returns the loader of a connection, or null if another driver made it. */
  public static @Nullable Copy in(Connection connection, UnaryOperator<String> quote)
      throws SQLException {
    VendorApi api = VendorApi.of(connection, "org.postgresql.PGConnection");
    if (api == null || !api.type().isInstance(connection)) {
      return null;
    }
    return new Copy(connection, quote, VendorApi.get(api.method("getCopyAPI"), connection));
  }

  /**
   * Starts a query, or returns null if it has a user's parameters, which COPY cannot bind.
   *
   * @param table quoted, if the query gives just what a COPY of that table does
   */
  public static @Nullable Cursor out(
      Connection connection,
      UnaryOperator<String> quote,
      List<TableColumn> columns,
      Sql from,
      @Nullable String table)
      throws SQLException {
    Copy copy = in(connection, quote);
    String text = withLiterals(from);
    return copy == null || text == null ? null : copy.unload(columns, text, table);
  }

  private static @Nullable String withLiterals(Sql sql) {
    StringBuilder text = new StringBuilder();
    for (Sql.Part part : sql.parts()) {
      if (part instanceof Sql.Value value) {
        if (value.column() == null || value.value() == null) {
          return null;
        }
        text.append(PostgresText.literal(value.value()));
      } else {
        text.append(part instanceof Sql.Text plain ? plain.text() : "?");
      }
    }
    return text.toString();
  }

  private Cursor unload(List<TableColumn> columns, String from, @Nullable String table)
      throws SQLException {
    boolean direct =
        table != null && new HashSet<>(TableColumn.names(columns)).size() == columns.size();
    StringJoiner list = new StringJoiner(", ");
    DataType[] types = new DataType[columns.size()];
    for (int index = 0; index < types.length; index++) {
      TableColumn column = columns.get(index);
      String name = quote.apply(column.name());
      // Unlike a cast, concat gives a type's own output: 192.0.2.1, not 192.0.2.1/32.
      list.add(
          isBinary(column)
              ? name
              : "CASE WHEN num_nulls(" + name + ") = 0 THEN concat(" + name + ") END");
      types[index] = column.type().stored();
      direct &= isBinary(column);
    }
    String rows = direct ? table + " (" + list + ")" : "(SELECT " + list + " " + from + "\n)";
    String sql = "COPY " + rows + " TO STDOUT (FORMAT binary)";
    Object copy = VendorApi.get(api.method("copyOut", String.class), manager, sql);
    VendorApi out = requireNonNull(VendorApi.of(connection, "org.postgresql.copy.CopyOut"));
    return new CopyCursor(copy, out.method("readFromCopy"), types);
  }

  @Override
  public long load(String table, List<TableColumn> columns, Iterable<Batch> batches)
      throws SQLException {
    StringJoiner list = new StringJoiner(", ");
    boolean binary = true;
    for (TableColumn column : columns) {
      list.add(quote.apply(column.name()));
      binary &= isBinary(column);
    }
    EncodedRows rows =
        binary ? new BinaryRows(batches) : new TabbedRows(batches, textWriters(columns));
    VendorApi.call(
        api.method("copyIn", String.class, InputStream.class, int.class),
        manager,
        "COPY " + table + " (" + list + ") FROM STDIN" + (binary ? " (FORMAT binary)" : ""),
        rows,
        EncodedRows.BLOCK);
    return rows.total();
  }

  /** Whether the column's binary form is that of its stored type. */
  private static boolean isBinary(TableColumn column) {
    return column.kind() != Kind.STRING || PLAIN_TEXT.contains(column.declared().name());
  }

  private static List<ValueWriter> textWriters(List<TableColumn> columns) {
    List<ValueWriter> writers = new ArrayList<>();
    for (TableColumn column : columns) {
      writers.add(
          switch (column.kind()) {
            case STRING -> TabbedRows.ESCAPED;
            case BYTES -> ValueWriter.formatting(bytes -> "\\" + PostgresText.of(bytes));
            case DATE, TIMESTAMP, INSTANT -> ValueWriter.formatting(PostgresText::of);
            default -> ValueWriter.of(column.type().stored());
          });
    }
    return writers;
  }
}
