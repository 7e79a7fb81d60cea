package io.millrace.components.jdbc.dialect;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.components.jdbc.sql.ColumnType;
import io.millrace.components.jdbc.sql.Declared;
import io.millrace.components.jdbc.sql.Limit;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.support.text.ValueText;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.Temporal;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * SQLite stores any value in any column, bent by the column's affinity. The declared type decides
 * what may be written, and each value that is read is judged by itself.
 */
final class SqliteTypes extends TypeMap {
  /** What survives being stored as a double, which is what numeric affinity does. */
  private static final int EXACT_DIGITS = 15;

  /**
   * In a column of an unknown type, text that looks like a number becomes one: 007 turns into 7.
   */
  private static final Limit SURVIVES_NUMERIC_AFFINITY =
      new Limit.Unlike(
          "(?!(0|-?[1-9]\\d{0,17})\\z)\\s*[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?\\s*");

  /** A column that was declared with no type keeps each value as it is given. */
  static final ColumnType UNTYPED = ColumnType.of(DataType.OBJECT).shownAs(DataType.STRING);

  @Override
  public String declaration(Column column) {
    DataType type = column.type();
    return switch (type.kind()) {
      case STRING, OBJECT -> type.size() == 0 ? "TEXT" : super.declaration(column);
      case DOCUMENT -> "TEXT";
      // The word TEXT gives the column text affinity, which keeps every digit.
      case DECIMAL ->
          type.size() == 0
              ? "DECIMAL_TEXT"
              : (type.size() > EXACT_DIGITS ? "DECIMAL_TEXT" : "DECIMAL") + sizes(type);
      // An INTEGER key would be the row id, which turns null into a new number.
      case INT -> "INT";
      case INSTANT -> "TIMESTAMPTZ";
      case UUID -> "UUID";
      default -> super.declaration(column);
    };
  }

  @Override
  public ColumnType columnType(Declared declared) {
    String name = declared.name();
    ColumnType decimal = decimal(declared.precision(), declared.scale());
    return switch (name) {
      case "decimal_text" -> decimal;
      case "decimal", "numeric" -> decimal.and(new Limit.Digits(EXACT_DIGITS, Integer.MAX_VALUE));
      case "boolean", "bool" -> ColumnType.of(DataType.BOOLEAN);
      case "date" -> ColumnType.of(DataType.DATE);
      case "time" -> ColumnType.of(DataType.TIME);
      case "datetime", "timestamp" -> ColumnType.of(DataType.TIMESTAMP);
      case "timestamptz" -> ColumnType.of(DataType.INSTANT);
      case "uuid" -> ColumnType.of(DataType.UUID);
      case "binary", "varbinary", "bytea" -> ColumnType.of(DataType.BYTES);
      default -> byAffinity(declared);
    };
  }

  /** In the order of SQLite's own rules, of which the first that fits counts. */
  private static ColumnType byAffinity(Declared declared) {
    String name = declared.name();
    if (name.contains("int")) {
      return ColumnType.of(DataType.LONG);
    }
    if (name.contains("char") || name.contains("text") || name.contains("clob")) {
      return string(declared.precision()).shownAs(DataType.STRING);
    }
    if (name.contains("blob")) {
      return ColumnType.of(DataType.BYTES);
    }
    if (name.contains("real") || name.contains("floa") || name.contains("doub")) {
      return ColumnType.of(DataType.DOUBLE, new Limit.Numeric(true));
    }
    return ColumnType.of(DataType.STRING, SURVIVES_NUMERIC_AFFINITY);
  }

  @Override
  public TableColumn fetched(TableColumn column, DataType wanted) {
    // A time is read as what it is first, and only then made a date or an instant.
    boolean otherTime =
        column.kind().isTemporal() && wanted.kind().isTemporal() && wanted.kind() != column.kind();
    return otherTime ? column : column.storedAs(DataType.OBJECT);
  }

  @Override
  protected @Nullable Object read(ResultSet row, int index, TableColumn column)
      throws SQLException {
    return row.getObject(index);
  }

  @Override
  public void bind(PreparedStatement statement, int index, Object value) throws SQLException {
    if (value instanceof Temporal time) {
      // The form of SQLite's own date functions, in which text order is time order.
      statement.setString(index, sqlText(time) + (time instanceof Instant ? "+00:00" : ""));
    } else if (value instanceof BigDecimal) {
      statement.setString(index, ValueText.format(value));
    } else {
      super.bind(statement, index, value);
    }
  }
}
