package io.millrace.components.jdbc.dialect;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.components.jdbc.sql.Declared;
import io.millrace.components.jdbc.sql.Loader;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.sql.VendorApi;
import io.millrace.support.text.ValueText;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.time.temporal.Temporal;
import java.util.Iterator;
import java.util.List;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** SQL Server's bulk copy, inside the connection's transaction and with every check on. */
record BulkCopy(Connection connection, VendorApi copies, VendorApi options, VendorApi data)
    implements Loader {
  private static final String PACKAGE = "com.microsoft.sqlserver.jdbc.";

  static @Nullable Loader of(Connection connection) {
    VendorApi copies = VendorApi.of(connection, PACKAGE + "SQLServerBulkCopy");
    VendorApi options = VendorApi.of(connection, PACKAGE + "SQLServerBulkCopyOptions");
    VendorApi data = VendorApi.of(connection, PACKAGE + "ISQLServerBulkData");
    boolean ownDriver = connection.getClass().getName().startsWith(PACKAGE);
    return !ownDriver || copies == null || options == null || data == null
        ? null
        : new BulkCopy(connection, copies, options, data);
  }

  @Override
  public long load(String table, List<TableColumn> columns, Iterable<Batch> batches)
      throws SQLException {
    Object copy = copies.create(new Class<?>[] {Connection.class}, connection);
    try {
      VendorApi.call(copies.method("setBulkCopyOptions", options.type()), copy, checkedOptions());
      VendorApi.call(copies.method("setDestinationTableName", String.class), copy, table);
      Method map = copies.method("addColumnMapping", int.class, String.class);
      for (int index = 0; index < columns.size(); index++) {
        VendorApi.call(map, copy, index + 1, columns.get(index).name());
      }
      Object rows = rows(columns, batches);
      VendorApi.call(copies.method("writeToServer", data.type()), copy, rows);
      return ((Rows) Proxy.getInvocationHandler(rows)).total;
    } finally {
      VendorApi.call(copies.method("close"), copy);
    }
  }

  /** Left alone, bulk copy skips constraints and triggers, and replaces nulls and identities. */
  Object checkedOptions() throws SQLException {
    Object checked = options.create(new Class<?>[0]);
    for (String option : List.of("CheckConstraints", "FireTriggers", "KeepNulls", "KeepIdentity")) {
      VendorApi.call(options.method("set" + option, boolean.class), checked, true);
    }
    VendorApi.call(options.method("setBulkCopyTimeout", int.class), checked, 0);
    return checked;
  }

  /** The batches as the driver's {@code ISQLServerBulkData}. */
  Object rows(List<TableColumn> columns, Iterable<Batch> batches) {
    return Proxy.newProxyInstance(
        data.type().getClassLoader(), new Class<?>[] {data.type()}, new Rows(columns, batches));
  }

  private static final class Rows implements InvocationHandler {
    private static final int TEMPORAL_TEXT = 40;

    private final List<TableColumn> columns;
    private final Iterator<Batch> batches;
    private Batch batch = Batch.of(Schema.EMPTY, 0);
    private int row = -1;
    private long total;

    Rows(List<TableColumn> columns, Iterable<Batch> batches) {
      this.columns = columns;
      this.batches = batches.iterator();
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) {
      return switch (method.getName()) {
        case "getColumnOrdinals" ->
            new TreeSet<>(IntStream.rangeClosed(1, columns.size()).boxed().toList());
        case "getColumnName" -> column(arguments).name();
        case "getColumnType" -> sent(column(arguments)).jdbcType();
        case "getPrecision" -> sent(column(arguments)).precision();
        case "getScale" -> sent(column(arguments)).scale();
        case "next" -> next();
        case "getRowData" -> values();
        case "hashCode" -> System.identityHashCode(proxy);
        case "equals" -> proxy == arguments[0];
        case "toString" -> "rows of Millrace";
        default -> throw new UnsupportedOperationException(method.getName());
      };
    }

    private TableColumn column(Object[] arguments) {
      return columns.get((Integer) arguments[0] - 1);
    }

    /** Times go as ISO text, so that neither the JVM's zone nor its calendar touches them. */
    private static Declared sent(TableColumn column) {
      return column.kind().isTemporal()
          ? new Declared(Types.VARCHAR, "varchar", TEMPORAL_TEXT, 0)
          : column.declared();
    }

    private boolean next() {
      row++;
      while (row >= batch.size() && batches.hasNext()) {
        batch = batches.next();
        total += batch.size();
        row = 0;
      }
      return row < batch.size();
    }

    private @Nullable Object[] values() {
      @Nullable Object[] values = batch.row(row);
      for (int index = 0; index < values.length; index++) {
        Object value = values[index];
        if (value instanceof Temporal || value instanceof UUID) {
          values[index] = ValueText.format(value);
        }
      }
      return values;
    }
  }
}
