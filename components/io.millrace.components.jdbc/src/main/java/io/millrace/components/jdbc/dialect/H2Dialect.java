package io.millrace.components.jdbc.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.components.jdbc.sql.ColumnType;
import io.millrace.components.jdbc.sql.Declared;
import io.millrace.components.jdbc.sql.Limit;
import io.millrace.components.jdbc.sql.SqlScanner.Syntax;
import io.millrace.components.jdbc.sql.Statements;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.sql.TableName;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** H2, the embedded default. */
final class H2Dialect extends Dialect {
  private static final int TRIGGER_FAILED = 90044;
  private static final int ADMIN_RIGHTS_REQUIRED = 90040;

  H2Dialect() {
    super(new H2Types(), Trait.ATOMIC_STATEMENTS, Trait.EMBEDDED, Trait.SLOW_OUT_OF_KEY_ORDER);
  }

  /** The session is in UTC, and those who write the table are not. */
  @Override
  public String clock(Kind kind, ZoneOffset jobs) {
    String local = "DATEADD(SECOND, " + jobs.getTotalSeconds() + ", LOCALTIMESTAMP)";
    return kind == Kind.INSTANT
        ? "CURRENT_TIMESTAMP"
        : kind == Kind.DATE ? "CAST(" + local + " AS DATE)" : local;
  }

  @Override
  public Set<Syntax> syntax() {
    return EnumSet.of(Syntax.DOLLAR_QUOTES, Syntax.NESTED_COMMENTS);
  }

  @Override
  public void configure(Connection connection) throws SQLException {
    super.configure(connection);
    Statements.execute(connection, "SET TIME ZONE 'UTC'");
  }

  @Override
  public boolean isRefusal(SQLException failure) {
    return super.isRefusal(failure) || failure.getErrorCode() == TRIGGER_FAILED;
  }

  @Override
  public String reason(SQLException failure) {
    return super.reason(failure).replaceFirst("(?s)(; SQL statement:\n.*)? \\[\\d+-\\d+]$", "");
  }

  @Override
  public void beginRead(Connection connection) throws SQLException {
    connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
    Statements.execute(connection, "SET LAZY_QUERY_EXECUTION TRUE");
  }

  @Override
  public List<String> viewsBoundTo(Connection connection, TableName table) throws SQLException {
    return Statements.column(
        connection,
        "SELECT TABLE_NAME FROM INFORMATION_SCHEMA.VIEWS WHERE POSITION(? IN VIEW_DEFINITION) > 0",
        quote(table));
  }

  @Override
  public String insert(String table, List<TableColumn> columns, String rows) {
    boolean identity = columns.stream().anyMatch(TableColumn::generated);
    return super.insert(table, columns, identity ? "OVERRIDING SYSTEM VALUE " + rows : rows);
  }

  @Override
  public @Nullable Pulse pulse(Connection connection) {
    return H2Pulse.of(connection);
  }

  /** H2 writes a commit up to half a second later, and tells nobody if that fails. */
  @Override
  public void makeDurable(Connection connection) throws SQLException {
    try {
      Statements.execute(connection, "CHECKPOINT SYNC");
    } catch (SQLException e) {
      if (e.getErrorCode() != ADMIN_RIGHTS_REQUIRED) {
        throw e;
      }
    }
  }

  /** H2's types. */
  static final class H2Types extends TypeMap {
    private static final int DECFLOAT_DIGITS = 100_000;

    @Override
    public String declaration(Column column) {
      DataType type = column.type();
      return switch (type.kind()) {
        case STRING, OBJECT -> type.size() == 0 ? "VARCHAR" : super.declaration(column);
        case DECIMAL -> type.size() == 0 ? "DECFLOAT" : "NUMERIC" + sizes(type);
        case TIME -> "TIME(9)";
        case TIMESTAMP -> "TIMESTAMP(9)";
        case INSTANT -> "TIMESTAMP(9) WITH TIME ZONE";
        case UUID -> "UUID";
        case BYTES -> "VARBINARY";
        case DOCUMENT -> "JSON";
        default -> super.declaration(column);
      };
    }

    @Override
    public ColumnType columnType(Declared declared) {
      if (declared.jdbcType() == Types.ARRAY) {
        // H2 does not parse an array's text: all of it would become one element.
        return ColumnType.of(DataType.STRING, new Limit.Unlike("(?s).*"));
      }
      return switch (declared.name()) {
        case "uuid" -> ColumnType.of(DataType.UUID);
        // The driver gives FLOAT(10), which is a REAL, the JDBC type of a double.
        case "real" -> ColumnType.of(DataType.FLOAT);
        case "decfloat" ->
            ColumnType.of(
                DataType.DECIMAL,
                new Limit.Digits(
                    Math.min(declared.precision(), DECFLOAT_DIGITS), Integer.MAX_VALUE));
        default -> super.columnType(declared);
      };
    }

    @Override
    protected boolean knowsJavaTime() {
      return true;
    }

    @Override
    public void bind(PreparedStatement statement, int index, TableColumn column, Object value)
        throws SQLException {
      // Text would become a JSON string; bytes are parsed.
      boolean json = column.declared().name().equals("json");
      bind(statement, index, json ? ((String) value).getBytes(UTF_8) : value);
    }
  }
}
