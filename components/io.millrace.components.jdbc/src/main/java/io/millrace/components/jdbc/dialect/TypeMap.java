package io.millrace.components.jdbc.dialect;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.components.jdbc.sql.ColumnType;
import io.millrace.components.jdbc.sql.Conversion;
import io.millrace.components.jdbc.sql.Declared;
import io.millrace.components.jdbc.sql.Limit;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.support.text.ValueText;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** How types and values cross JDBC, as its specification has it. Each database amends that. */
public class TypeMap {
  private static final int LONGEST_STATED_LENGTH = 10_485_760;

  /** Set once the driver has shown that it predates {@code java.time}. */
  private volatile boolean calendars;

  /** The type that a new table gives a column. */
  public String declaration(Column column) {
    DataType type = column.type();
    return switch (type.kind()) {
      case STRING, DOCUMENT, OBJECT ->
          "VARCHAR(" + (type.size() > 0 ? type.size() : column.key() ? 255 : 4000) + ")";
      case BOOLEAN -> "BOOLEAN";
      case SHORT -> "SMALLINT";
      case INT -> "INTEGER";
      case LONG -> "BIGINT";
      case FLOAT -> "REAL";
      case DOUBLE -> "DOUBLE PRECISION";
      case DECIMAL -> type.size() == 0 ? "DECIMAL(31,10)" : "DECIMAL" + sizes(type);
      case DATE -> "DATE";
      case TIME -> "TIME";
      case TIMESTAMP, INSTANT -> "TIMESTAMP";
      case UUID -> "CHAR(36)";
      case BYTES -> "BLOB";
    };
  }

  protected static String sizes(DataType decimal) {
    return "(" + decimal.size() + "," + decimal.scale() + ")";
  }

  /** How a column is held. What Millrace has no type for travels as the database's own text. */
  public ColumnType columnType(Declared declared) {
    Limit tick = Limit.Tick.ofDigits(declared.scale());
    return switch (declared.jdbcType()) {
      case Types.BOOLEAN, Types.BIT -> ColumnType.of(DataType.BOOLEAN);
      case Types.TINYINT, Types.SMALLINT -> ColumnType.of(DataType.SHORT);
      case Types.INTEGER -> ColumnType.of(DataType.INT);
      case Types.BIGINT -> ColumnType.of(DataType.LONG);
      case Types.REAL -> ColumnType.of(DataType.FLOAT);
      case Types.FLOAT, Types.DOUBLE -> ColumnType.of(DataType.DOUBLE);
      case Types.NUMERIC, Types.DECIMAL -> decimal(declared.precision(), declared.scale());
      case Types.DATE -> ColumnType.of(DataType.DATE);
      case Types.TIME -> ColumnType.of(DataType.TIME, tick);
      case Types.TIMESTAMP -> ColumnType.of(DataType.TIMESTAMP, tick);
      case Types.TIMESTAMP_WITH_TIMEZONE -> ColumnType.of(DataType.INSTANT, tick);
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> bytes(declared);
      case Types.CHAR, Types.VARCHAR, Types.NCHAR, Types.NVARCHAR -> string(declared.precision());
      default -> ColumnType.of(DataType.STRING);
    };
  }

  protected static ColumnType string(int length) {
    boolean stated = length > 0 && length <= LONGEST_STATED_LENGTH;
    return ColumnType.of(stated ? DataType.string(length) : DataType.STRING);
  }

  protected static ColumnType decimal(int precision, int scale) {
    if (precision < 1) {
      return ColumnType.of(DataType.DECIMAL);
    }
    return precision <= DataType.MAX_PRECISION && scale >= 0 && scale <= precision
        ? ColumnType.of(DataType.decimal(precision, scale))
        : ColumnType.of(DataType.DECIMAL, new Limit.Digits(precision, scale));
  }

  private static ColumnType bytes(Declared declared) {
    return declared.name().equals("binary")
        ? ColumnType.of(
            DataType.BYTES, new Limit.Length(declared.precision(), declared.precision()))
        : ColumnType.of(DataType.BYTES);
  }

  /**
   * The column as it is fetched for a flow's column of the given type. A string gets the database's
   * own text where that can say more than Millrace's type, such as {@code infinity}.
   */
  public TableColumn fetched(TableColumn column, DataType wanted) {
    Kind kind = column.kind();
    boolean saysMore = kind == Kind.DECIMAL || (kind.isTemporal() && kind != Kind.INSTANT);
    return wanted.kind() == Kind.STRING && saysMore ? column.storedAs(DataType.STRING) : column;
  }

  /** What selects a column, as {@link #fetched} gave it. */
  public String selected(String quotedName, TableColumn column) {
    return quotedName;
  }

  /**
   * Reads a value of the column's stored type.
   *
   * @throws ValueException if the type cannot hold it
   */
  public final @Nullable Object readStored(ResultSet row, int index, TableColumn column)
      throws SQLException {
    Object value = read(row, index, column);
    return value == null || column.kind().javaClass().isInstance(value)
        ? value
        : Conversion.convert(value, column.type().stored());
  }

  /** Reads a value that {@link Conversion} can make one of the column's stored type. */
  protected @Nullable Object read(ResultSet row, int index, TableColumn column)
      throws SQLException {
    Object value =
        switch (column.kind()) {
          case BOOLEAN -> (Object) row.getBoolean(index);
          case SHORT, INT, LONG -> (Object) row.getLong(index);
          case FLOAT -> (Object) row.getFloat(index);
          case DOUBLE -> (Object) row.getDouble(index);
          case DECIMAL -> row.getBigDecimal(index);
          case DATE, TIME, TIMESTAMP, INSTANT -> readTemporal(row, index, column.kind());
          case BYTES -> row.getBytes(index);
          case STRING, UUID, DOCUMENT, OBJECT -> row.getString(index);
        };
    return row.wasNull() ? null : value;
  }

  private @Nullable Object readTemporal(ResultSet row, int index, Kind kind) throws SQLException {
    if (!calendars) {
      try {
        Class<?> type = kind == Kind.INSTANT ? OffsetDateTime.class : kind.javaClass();
        return row.getObject(index, type);
      } catch (SQLException e) {
        switchToCalendars(e);
      }
    }
    if (kind == Kind.TIME) {
      Time time = row.getTime(index, utc());
      return time == null ? null : LocalTime.ofInstant(epochMillis(time), ZoneOffset.UTC);
    }
    Timestamp timestamp = row.getTimestamp(index, utc());
    return timestamp == null ? null : timestamp.toInstant();
  }

  @SuppressWarnings("JavaUtilDate") // An old driver has nothing else.
  private static Instant epochMillis(Time time) {
    return Instant.ofEpochMilli(time.getTime());
  }

  /** Binds a value of the column's stored type. */
  public void bind(PreparedStatement statement, int index, TableColumn column, Object value)
      throws SQLException {
    bind(statement, index, value);
  }

  /** Binds the Java value of any of Millrace's types. */
  public void bind(PreparedStatement statement, int index, Object value) throws SQLException {
    if (value instanceof Temporal time) {
      bindTemporal(statement, index, time);
    } else if (value instanceof Number || value instanceof Boolean || value instanceof byte[]) {
      statement.setObject(index, value);
    } else {
      statement.setString(index, ValueText.format(value));
    }
  }

  /** A date or time as SQL spells it, and an instant as its timestamp in UTC. */
  protected static String sqlText(Temporal value) {
    Object local = value instanceof Instant ? Conversion.convert(value, DataType.TIMESTAMP) : value;
    return ValueText.format(local).replace('T', ' ');
  }

  private void bindTemporal(PreparedStatement statement, int index, Temporal value)
      throws SQLException {
    if (!calendars) {
      try {
        statement.setObject(
            index, value instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : value);
        return;
      } catch (SQLException e) {
        switchToCalendars(e);
      }
    }
    if (value instanceof LocalTime time) {
      statement.setTime(index, new Time(time.toNanoOfDay() / 1_000_000), utc());
    } else {
      Instant instant = (Instant) Conversion.convert(value, DataType.INSTANT);
      statement.setTimestamp(index, Timestamp.from(instant), utc());
    }
  }

  private void switchToCalendars(SQLException refusal) throws SQLException {
    if (knowsJavaTime()) {
      throw refusal;
    }
    calendars = true;
  }

  /** Whether the driver is known to take and give {@code java.time} values. */
  protected boolean knowsJavaTime() {
    return false;
  }

  private static Calendar utc() {
    return GregorianCalendar.from(ZonedDateTime.ofInstant(Instant.EPOCH, ZoneOffset.UTC));
  }

  public void bindNull(PreparedStatement statement, int index, @Nullable TableColumn column)
      throws SQLException {
    statement.setNull(index, column == null ? Types.NULL : column.declared().jdbcType());
  }

  /** Binds any value, for a column or for a user's parameter. */
  public final void bindOrNull(
      PreparedStatement statement, int index, @Nullable TableColumn column, @Nullable Object value)
      throws SQLException {
    if (value == null) {
      bindNull(statement, index, column);
    } else if (column == null) {
      bind(statement, index, value);
    } else {
      bind(statement, index, column, value);
    }
  }
}
