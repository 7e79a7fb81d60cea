package io.millrace.components.jdbc.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.components.jdbc.sql.ColumnType;
import io.millrace.components.jdbc.sql.Declared;
import io.millrace.components.jdbc.sql.Limit;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.support.text.Json;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** H2's types. Those that Millrace lacks travel as text. */
final class H2Types extends TypeMap {
  private static final int DECFLOAT_DIGITS = 100_000;

  @Override
  public String declaration(Column column) {
    DataType type = column.type();
    return switch (type.kind()) {
      case STRING, OBJECT ->
          // Under IGNORECASE a plain VARCHAR would take two keys for one.
          (column.key() ? "VARCHAR_CASESENSITIVE" : "VARCHAR")
              + (type.size() == 0 ? "" : "(" + type.size() + ")");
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
    String name = declared.name();
    if (isComposite(declared)) {
      // H2 does not parse such text: all of it would become one element.
      return ColumnType.of(
          DataType.STRING, new Limit.Unlike("(?s).*", "build the value in a JdbcRowOutput's SQL"));
    }
    if (name.startsWith("interval ")) {
      String fields = name.substring("interval ".length()).toUpperCase(Locale.ROOT);
      return ColumnType.of(
          DataType.STRING,
          Limit.Unlike.finerThan(declared.scale()),
          new Limit.Unlike(
              "(?is)(?!.*' *" + fields + "\\z).*'.*", "it takes an interval of " + fields));
    }
    return switch (name) {
      case "uuid" -> ColumnType.of(DataType.UUID);
      // The driver gives FLOAT(10), which is a REAL, the JDBC type of a double.
      case "real" -> ColumnType.of(DataType.FLOAT);
      case "decfloat" ->
          ColumnType.of(
              DataType.DECIMAL,
              new Limit.Digits(Math.min(declared.precision(), DECFLOAT_DIGITS), Integer.MAX_VALUE));
      case "time with time zone" ->
          ColumnType.of(DataType.STRING, Limit.Unlike.finerThan(declared.scale()));
      default -> super.columnType(declared);
    };
  }

  private static boolean isComposite(Declared declared) {
    return declared.jdbcType() == Types.ARRAY || declared.name().startsWith("row(");
  }

  @Override
  protected @Nullable Object read(ResultSet row, int index, TableColumn column)
      throws SQLException {
    return isComposite(column.declared()) && row.getObject(index) != null
        ? text(row, index)
        : super.read(row, index, column);
  }

  /** H2's own text, in which an element is quoted if it could be taken for several, or for null. */
  private static String text(ResultSet row, int index) throws SQLException {
    int type = row.getMetaData().getColumnType(index);
    String text = row.getString(index);
    if (text == null) {
      return "null";
    } else if (type == Types.ARRAY) {
      StringJoiner elements = new StringJoiner(", ", "[", "]");
      try (ResultSet array = row.getArray(index).getResultSet()) {
        while (array.next()) {
          elements.add(text(array, 2));
        }
      }
      return elements.toString();
    } else if (row.getMetaData().getColumnTypeName(index).startsWith("ROW(")) {
      StringJoiner fields = new StringJoiner(", ", "ROW (", ")");
      try (ResultSet inner = (ResultSet) row.getObject(index)) {
        inner.next();
        for (int field = 1; field <= inner.getMetaData().getColumnCount(); field++) {
          fields.add(text(inner, field));
        }
      }
      return fields.toString();
    }
    boolean plain =
        !text.isEmpty()
            && !text.equals("null")
            && text.chars().noneMatch(next -> ",[]()\"".indexOf(next) >= 0);
    return plain ? text : Json.format(text);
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
