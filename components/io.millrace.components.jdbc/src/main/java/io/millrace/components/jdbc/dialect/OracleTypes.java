package io.millrace.components.jdbc.dialect;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.components.jdbc.sql.ColumnType;
import io.millrace.components.jdbc.sql.Declared;
import io.millrace.components.jdbc.sql.Limit;
import io.millrace.components.jdbc.sql.TableColumn;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/** Oracle's types. */
final class OracleTypes extends TypeMap {
  private static final int MOST_DIGITS = 38;
  private static final int LONGEST_VARCHAR = 4000;
  private static final int FLOATING_SCALE = -127;

  /** The driver's type for text that is compared as CHAR is, whatever its padding. */
  private static final int FIXED_CHAR = 999;

  @Override
  public String declaration(Column column) {
    DataType type = column.type();
    return switch (type.kind()) {
      case STRING, OBJECT ->
          type.size() > LONGEST_VARCHAR
              ? "CLOB"
              : "VARCHAR2(" + (type.size() > 0 ? type.size() : LONGEST_VARCHAR) + " CHAR)";
      case DOCUMENT -> "CLOB";
      case BOOLEAN -> "NUMBER(1)";
      case SHORT -> "NUMBER(5)";
      case INT -> "NUMBER(10)";
      case LONG -> "NUMBER(19)";
      case FLOAT -> "BINARY_FLOAT";
      case DOUBLE -> "BINARY_DOUBLE";
      case DECIMAL ->
          type.size() == 0 || type.size() > MOST_DIGITS ? "NUMBER" : "NUMBER" + sizes(type);
      case TIME -> "VARCHAR2(18)";
      case TIMESTAMP -> "TIMESTAMP(9)";
      case INSTANT -> "TIMESTAMP(9) WITH TIME ZONE";
      case BYTES -> column.key() ? "RAW(2000)" : "BLOB";
      default -> super.declaration(column);
    };
  }

  @Override
  public ColumnType columnType(Declared declared) {
    return switch (declared.name()) {
      case "binary_float" -> ColumnType.of(DataType.FLOAT);
      case "binary_double" -> ColumnType.of(DataType.DOUBLE);
      case "number", "float" -> number(declared);
      case "date" -> ColumnType.of(DataType.TIMESTAMP, Limit.Tick.ofDigits(0));
      case "timestamp with time zone", "timestamp with local time zone" ->
          ColumnType.of(DataType.INSTANT, Limit.Tick.ofDigits(declared.scale()));
      default -> {
        ColumnType type = super.columnType(declared);
        yield type.stored().storage() == DataType.Storage.BYTES ? type.and(Limit.NOT_EMPTY) : type;
      }
    };
  }

  /** FLOAT(b) is a NUMBER whose precision counts bits. */
  private static ColumnType number(Declared declared) {
    if (declared.precision() > 0 && declared.scale() != FLOATING_SCALE) {
      return decimal(declared.precision(), declared.scale());
    }
    int digits =
        declared.precision() > 0 ? (int) Math.ceil(declared.precision() * 0.30103) : MOST_DIGITS;
    return ColumnType.of(DataType.DECIMAL, new Limit.Digits(digits, 130));
  }

  @Override
  public void bind(PreparedStatement statement, int index, TableColumn column, Object value)
      throws SQLException {
    String type = column.declared().name();
    if (type.equals("char")) {
      statement.setObject(index, value, FIXED_CHAR);
    } else if (type.equals("nchar") || type.equals("nvarchar2") || type.equals("nclob")) {
      // setString would pass it through the database's character set, which may be narrower.
      String text = (String) value;
      int padding = type.equals("nchar") ? column.declared().precision() - text.length() : 0;
      statement.setNString(index, text + " ".repeat(Math.max(0, padding)));
    } else {
      super.bind(statement, index, column, value);
    }
  }

  @Override
  protected boolean knowsJavaTime() {
    return true;
  }
}
