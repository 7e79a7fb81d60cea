package io.millrace.components.jdbc.dialect;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.components.jdbc.postgres.PostgresText;
import io.millrace.components.jdbc.sql.ColumnType;
import io.millrace.components.jdbc.sql.Declared;
import io.millrace.components.jdbc.sql.Limit;
import io.millrace.components.jdbc.sql.TableColumn;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalTime;
import java.time.Year;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's types. Those that Millrace lacks, such as arrays and intervals, travel as text. */
final class PostgresTypes extends TypeMap {
  private static final int LONGEST_VARCHAR = 10_485_760;
  private static final int NEGATIVE_SCALES = 1 << 11;
  private static final int FRACTION_DIGITS = 6;
  private static final List<String> INTERVAL_FIELDS =
      List.of("year", "month", "day", "hour", "minute");
  private static final List<String> INTERVAL_PARTS =
      List.of(
          " years?",
          " mon(th)?s?",
          " days?| weeks?",
          " hours?|:00(:00)?",
          " min(ute)?s?|:\\d\\d:00");

  private static final Limit ANY_NUMERIC =
      (vector, row) ->
          vector.get(row) instanceof BigDecimal number
              && number.scale() < 1 << 14
              && number.precision() - number.scale() <= 1 << 17;

  /** From 4713 BC to 5874897 AD. */
  private static final Limit DATES = new Limit.Range(-2_440_550, 2_145_042_905);

  /** From 4713 BC to 294276 AD. */
  private static final Limit TIMESTAMPS = new Limit.Range(-210_863_520_000L, 9_224_318_015_999L);

  @Override
  public String declaration(Column column) {
    DataType type = column.type();
    return switch (type.kind()) {
      case STRING, OBJECT ->
          type.size() == 0 || type.size() > LONGEST_VARCHAR ? "text" : super.declaration(column);
      case DECIMAL -> type.size() == 0 ? "numeric" : "numeric" + sizes(type);
      case INSTANT -> "timestamptz";
      case UUID -> "uuid";
      case BYTES -> "bytea";
      case DOCUMENT -> "jsonb";
      default -> super.declaration(column);
    };
  }

  @Override
  public ColumnType columnType(Declared declared) {
    Limit tick = Limit.Tick.ofDigits(declared.scale());
    return switch (declared.name()) {
      case "bool" -> ColumnType.of(DataType.BOOLEAN);
      case "int2", "smallserial" -> ColumnType.of(DataType.SHORT);
      case "int4", "serial" -> ColumnType.of(DataType.INT);
      case "int8", "bigserial" -> ColumnType.of(DataType.LONG);
      case "float4" -> ColumnType.of(DataType.FLOAT);
      case "float8" -> ColumnType.of(DataType.DOUBLE);
      case "numeric" ->
          declared.precision() == 0
              ? ColumnType.of(DataType.DECIMAL, ANY_NUMERIC)
              : decimal(declared.precision(), scale(declared));
      case "date" -> ColumnType.of(DataType.DATE, DATES);
      case "time" -> ColumnType.of(DataType.TIME, tick);
      case "timestamp" -> ColumnType.of(DataType.TIMESTAMP, tick, TIMESTAMPS);
      case "timestamptz" -> ColumnType.of(DataType.INSTANT, tick, TIMESTAMPS);
      case "uuid" -> ColumnType.of(DataType.UUID);
      case "bytea" -> ColumnType.of(DataType.BYTES);
      case "varchar", "bpchar" -> string(declared.precision());
      case "name" ->
          ColumnType.of(DataType.STRING, new Limit.Length(0, PostgresDialect.LONGEST_NAME));
      case "char" -> ColumnType.of(DataType.STRING, new Limit.Length(0, 1));
      case "timetz", "_timetz", "_time", "_timestamp", "_timestamptz" -> rounding(declared);
      case "_numeric" ->
          declared.precision() == 0 ? ColumnType.of(DataType.STRING) : rounding(declared);
      case "interval", "_interval" ->
          declared.scale() > FRACTION_DIGITS
              ? ColumnType.of(DataType.STRING, Limit.Unlike.finerThan(FRACTION_DIGITS))
              : rounding(declared);
      default -> ColumnType.of(DataType.STRING);
    };
  }

  private static ColumnType rounding(Declared declared) {
    return ColumnType.of(DataType.STRING, Limit.Unlike.finerThan(Math.max(0, scale(declared))));
  }

  /**
   * Returns the limit of a type such as {@code interval day}, which drops what is finer than its
   * last field, or null if that is the second.
   */
  static @Nullable Limit ofInterval(String type) {
    int last = INTERVAL_FIELDS.indexOf(type.substring(type.lastIndexOf(' ') + 1));
    if (last < 0) {
      return null;
    }
    String part = "[-+]?\\d+(" + String.join("|", INTERVAL_PARTS.subList(0, last + 1)) + ")";
    return new Limit.Unlike(
        "(?is)(?!([-+]?\\d+|0+:00:00|" + part + "( " + part + ")*)\\z).*",
        "it keeps nothing finer than a "
            + INTERVAL_FIELDS.get(last)
            + ", written as in 1 year 2 mons 3 days 04:05");
  }

  /** The driver shows a negative scale in the eleven bits that the server stores it in. */
  private static int scale(Declared numeric) {
    int scale = numeric.scale();
    return scale > DataType.MAX_PRECISION ? scale - NEGATIVE_SCALES : scale;
  }

  @Override
  protected boolean knowsJavaTime() {
    return true;
  }

  @Override
  protected @Nullable Object read(ResultSet row, int index, TableColumn column)
      throws SQLException {
    Object value = super.read(row, index, column);
    // The driver's stand-ins for infinity and 24:00. As text they fit no type, as they should.
    boolean standIn =
        value instanceof Temporal time
            && (time.isSupported(ChronoField.YEAR)
                ? Math.abs(time.get(ChronoField.YEAR)) == Year.MAX_VALUE
                : time.equals(LocalTime.MAX));
    return standIn ? row.getString(index) : value;
  }

  @Override
  public void bind(PreparedStatement statement, int index, TableColumn column, Object value)
      throws SQLException {
    if (value instanceof Number) {
      statement.setObject(index, value);
    } else {
      statement.setObject(index, PostgresText.of(value), Types.OTHER);
    }
  }

  @Override
  public void bind(PreparedStatement statement, int index, Object value) throws SQLException {
    if (value instanceof String || value instanceof Map<?, ?>) {
      // Untyped, as a quoted literal is, so that it can be compared with a date or an enum.
      statement.setObject(index, PostgresText.of(value), Types.OTHER);
    } else if (value instanceof UUID) {
      statement.setObject(index, value);
    } else {
      super.bind(statement, index, value);
    }
  }

  @Override
  public void bindNull(PreparedStatement statement, int index, @Nullable TableColumn column)
      throws SQLException {
    // A parameter whose type changes between rows makes the driver prepare the statement again.
    boolean number = column != null && column.kind().isNumber();
    statement.setNull(index, number ? requireNonNull(column).declared().jdbcType() : Types.OTHER);
  }
}
