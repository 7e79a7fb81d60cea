package io.millrace.components.jdbc.dialect;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Kind;
import io.millrace.components.jdbc.sql.EncodedRows;
import io.millrace.components.jdbc.sql.Loader;
import io.millrace.components.jdbc.sql.Statements;
import io.millrace.components.jdbc.sql.TabbedRows;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.sql.VendorApi;
import io.millrace.support.delimited.value.ValueWriter;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * LOAD DATA LOCAL from a stream. The driver is handed the stream, so it opens no file, whichever
 * the server asks for.
 */
final class LoadData implements Loader {
  private static final String MARIADB_STATEMENT = "org.mariadb.jdbc.Statement";
  private static final String CONNECTOR_J_STATEMENT = "com.mysql.cj.jdbc.JdbcStatement";
  private static final int UNSAFE_FOR_BINARY_LOG = 1592;

  private final Connection connection;
  private final Dialect dialect;
  private final VendorApi statements;

  private LoadData(Connection connection, Dialect dialect, VendorApi statements) {
    this.connection = connection;
    this.dialect = dialect;
    this.statements = statements;
  }

  /** Returns the loader, or null if local data is switched off, or the server keeps no warnings. */
  static @Nullable Loader of(Connection connection, Dialect dialect) throws SQLException {
    VendorApi statements =
        VendorApi.of(
            connection, isConnectorJ(connection) ? CONNECTOR_J_STATEMENT : MARIADB_STATEMENT);
    boolean permitted =
        Statements.value(connection, "SELECT @@local_infile AND @@max_error_count > 1").equals("1")
            && !connection.getMetaData().getURL().contains("allowLocalInfile=false");
    return statements != null && permitted ? new LoadData(connection, dialect, statements) : null;
  }

  static boolean isConnectorJ(Connection connection) {
    return connection.getClass().getName().startsWith("com.mysql.");
  }

  @Override
  public long load(String table, List<TableColumn> columns, Iterable<Batch> batches)
      throws SQLException {
    List<ValueWriter> writers = new ArrayList<>();
    for (TableColumn column : columns) {
      writers.add(writer(column));
    }
    EncodedRows rows = new TabbedRows(batches, writers);
    try (Statement statement = connection.createStatement()) {
      VendorApi.call(
          statements.method("setLocalInfileInputStream", InputStream.class), statement, rows);
      permitStream(true);
      try {
        statement.execute(sql(table, columns));
      } finally {
        permitStream(false);
      }
      // LOCAL turns every error into a warning, and then skips or changes the row.
      for (SQLWarning warning = statement.getWarnings();
          warning != null;
          warning = warning.getNextWarning()) {
        if (warning.getErrorCode() != UNSAFE_FOR_BINARY_LOG) {
          throw new SQLDataException(warning.getMessage(), "22000", warning.getErrorCode());
        }
      }
    }
    return rows.total();
  }

  /** Connector/J takes a stream only while it would also open files, so that time is kept short. */
  private void permitStream(boolean permitted) throws SQLException {
    if (isConnectorJ(connection)) {
      Object all = VendorApi.get(api("MysqlConnection").method("getPropertySet"), connection);
      Method find = api("conf.PropertySet").method("getBooleanProperty", String.class);
      Object property = VendorApi.get(find, all, "allowLoadLocalInfile");
      VendorApi.call(
          api("conf.RuntimeProperty").method("setValue", Object.class), property, permitted);
    }
  }

  private VendorApi api(String connectorJType) {
    return requireNonNull(VendorApi.of(connection, "com.mysql.cj." + connectorJType));
  }

  private String sql(String table, List<TableColumn> columns) {
    StringJoiner fields = new StringJoiner(", ");
    StringJoiner conversions = new StringJoiner(", ", " SET ", "").setEmptyValue("");
    for (TableColumn column : columns) {
      String name = dialect.quote(column.name());
      String variable = "@v" + column.position();
      if (column.kind() == Kind.BYTES) {
        conversions.add(name + " = UNHEX(" + variable + ")");
        fields.add(variable);
      } else if (column.declared().name().equals("bit")) {
        conversions.add(name + " = CAST(" + variable + " AS UNSIGNED)");
        fields.add(variable);
      } else if (column.generated()) {
        // Beside other assignments, a 0 that is loaded directly would become the next number.
        conversions.add(name + " = " + variable);
        fields.add(variable);
      } else {
        fields.add(name);
      }
    }
    // Hexadecimal means the same under NO_BACKSLASH_ESCAPES. No file can have the name '/'.
    return "LOAD DATA LOCAL INFILE '/' INTO TABLE "
        + table
        + " CHARACTER SET utf8mb4 FIELDS TERMINATED BY X'09' ESCAPED BY X'5C'"
        + " LINES TERMINATED BY X'0A' ("
        + fields
        + ")"
        + conversions;
  }

  private static ValueWriter writer(TableColumn column) {
    return switch (column.kind()) {
      case STRING -> TabbedRows.ESCAPED;
      case BOOLEAN -> ValueWriter.formatting(flag -> (Boolean) flag ? "1" : "0");
      case BYTES -> ValueWriter.formatting(bytes -> HexFormat.of().formatHex((byte[]) bytes));
      // The server reads a double and narrows it, and 3.4028235E38 is a double too large for that.
      case FLOAT -> ValueWriter.formatting(number -> Double.toString((Float) number));
      default -> ValueWriter.of(column.type().stored());
    };
  }
}
