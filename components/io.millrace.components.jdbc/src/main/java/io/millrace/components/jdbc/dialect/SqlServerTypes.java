package io.millrace.components.jdbc.dialect;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.PairVector;
import io.millrace.components.jdbc.sql.ColumnType;
import io.millrace.components.jdbc.sql.Declared;
import io.millrace.components.jdbc.sql.Limit;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.support.text.ValueText;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.UUID;

/** SQL Server's types. */
final class SqlServerTypes extends TypeMap {
  private static final int LONGEST_NVARCHAR = 4000;
  private static final int LONGEST_KEY = 450;
  private static final int MOST_DIGITS = 38;

  /** DATETIME counts in 300ths of a second, which it shows as .000, .003 and .007. */
  private static final Limit THREE_HUNDREDTHS =
      (vector, row) -> {
        long rest = ((PairVector) vector).lows()[row] % 10_000_000;
        return rest == 0 || rest == 3_000_000 || rest == 7_000_000;
      };

  private static final Limit WHOLE_MINUTES =
      (vector, row) -> ((PairVector) vector).highs()[row] % 60 == 0;

  @Override
  public String declaration(Column column) {
    DataType type = column.type();
    return switch (type.kind()) {
      case STRING, OBJECT, DOCUMENT -> "NVARCHAR(" + length(column) + ")";
      case BOOLEAN -> "BIT";
      case DECIMAL ->
          type.size() == 0 || type.size() > MOST_DIGITS
              ? "DECIMAL(38,10)"
              : "DECIMAL" + sizes(type);
      case TIME -> "TIME(7)";
      case TIMESTAMP -> "DATETIME2(7)";
      case INSTANT -> "DATETIMEOFFSET(7)";
      case UUID -> "UNIQUEIDENTIFIER";
      case BYTES -> column.key() ? "VARBINARY(900)" : "VARBINARY(MAX)";
      default -> super.declaration(column);
    };
  }

  private static String length(Column column) {
    int size = column.type().size();
    int longest = column.key() ? LONGEST_KEY : LONGEST_NVARCHAR;
    return size > 0 && size <= longest ? "" + size : column.key() ? "" + longest : "MAX";
  }

  @Override
  public ColumnType columnType(Declared declared) {
    Limit tick = Limit.Tick.ofDigits(declared.scale());
    return switch (declared.name()) {
      case "tinyint" -> ColumnType.of(DataType.SHORT, new Limit.Range(0, 255));
      case "real", "float" -> super.columnType(declared).and(new Limit.Numeric(false));
      case "date" -> ColumnType.of(DataType.DATE, Limit.FOUR_DIGIT_DATES);
      case "datetime" -> ColumnType.of(DataType.TIMESTAMP, THREE_HUNDREDTHS);
      case "smalldatetime" -> ColumnType.of(DataType.TIMESTAMP, tick, WHOLE_MINUTES);
      case "datetime2" -> ColumnType.of(DataType.TIMESTAMP, tick, Limit.FOUR_DIGIT_TIMESTAMPS);
      case "datetimeoffset" -> ColumnType.of(DataType.INSTANT, tick, Limit.FOUR_DIGIT_TIMESTAMPS);
      case "uniqueidentifier" -> ColumnType.of(DataType.UUID);
      default -> super.columnType(declared);
    };
  }

  @Override
  protected boolean knowsJavaTime() {
    return true;
  }

  /**
   * The driver would send a DATETIME2, to which a DATETIME's .003 is .0033333, and so not equal.
   */
  @Override
  public void bind(PreparedStatement statement, int index, TableColumn column, Object value)
      throws SQLException {
    if (column.declared().name().equals("datetime") && value instanceof LocalDateTime time) {
      statement.setString(index, ValueText.format(time.truncatedTo(ChronoUnit.MILLIS)));
    } else {
      super.bind(statement, index, column, value);
    }
  }

  @Override
  public void bind(PreparedStatement statement, int index, Object value) throws SQLException {
    // The driver would send a time as a DATETIME, and so round it.
    super.bind(statement, index, value instanceof LocalTime ? ValueText.format(value) : value);
  }
}
