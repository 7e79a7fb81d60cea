package io.millrace.components.jdbc.dialect;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.components.jdbc.sql.ColumnType;
import io.millrace.components.jdbc.sql.Declared;
import io.millrace.components.jdbc.sql.Limit;
import io.millrace.components.jdbc.sql.TableColumn;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/** The types of MariaDB and MySQL. */
final class MySqlTypes extends TypeMap {
  private static final int LONGEST_VARCHAR = 255;
  private static final int LONGEST_KEY = 768;
  private static final int MOST_DIGITS = 65;
  private static final int MOST_FRACTION_DIGITS = 30;

  private volatile String exactCollation = "utf8mb4_bin";

  /** Picks the collation under which keys differ by case and by trailing space. */
  void serverIs(String version) {
    if (version.contains("MariaDB")) {
      exactCollation = "utf8mb4_nopad_bin";
    } else if (!version.startsWith("5.")) {
      exactCollation = "utf8mb4_0900_bin";
    }
  }

  @Override
  public String declaration(Column column) {
    DataType type = column.type();
    return switch (type.kind()) {
      case STRING, OBJECT -> text(column);
      case FLOAT -> "FLOAT";
      case DECIMAL ->
          type.size() == 0 || type.size() > MOST_DIGITS || type.scale() > MOST_FRACTION_DIGITS
              ? "DECIMAL(65,30)"
              : "DECIMAL" + sizes(type);
      case TIME -> "TIME(6)";
      case TIMESTAMP, INSTANT -> "DATETIME(6)";
      case BYTES -> column.key() ? "VARBINARY(255)" : "LONGBLOB";
      case DOCUMENT -> "JSON";
      default -> super.declaration(column);
    };
  }

  private String text(Column column) {
    int size = column.type().size();
    if (column.key()) {
      int length = size == 0 ? LONGEST_VARCHAR : Math.min(size, LONGEST_KEY);
      return "VARCHAR(" + length + ") COLLATE " + exactCollation;
    }
    // All of a row's VARCHARs together must fit 65,535 bytes.
    return size == 0 || size > LONGEST_VARCHAR ? "LONGTEXT" : "VARCHAR(" + size + ")";
  }

  @Override
  public ColumnType columnType(Declared declared) {
    Limit tick = Limit.Tick.ofDigits(fractionDigits(declared));
    return switch (declared.name()) {
      case "boolean", "tinyint" ->
          ColumnType.of(DataType.SHORT, new Limit.Range(Byte.MIN_VALUE, Byte.MAX_VALUE))
              .shownAs(declared.precision() == 1 ? DataType.BOOLEAN : DataType.SHORT);
      case "tinyint unsigned" -> unsigned(DataType.SHORT, 8);
      case "smallint unsigned" -> unsigned(DataType.INT, 16);
      case "mediumint unsigned" -> unsigned(DataType.INT, 24);
      case "int unsigned", "integer unsigned" -> unsigned(DataType.LONG, 32);
      case "bigint unsigned" -> decimal(20, 0);
      case "bit" ->
          declared.precision() == 1
              ? ColumnType.of(DataType.BOOLEAN)
              : declared.precision() == Long.SIZE
                  ? decimal(20, 0)
                  : unsigned(DataType.LONG, declared.precision());
      case "year" -> ColumnType.of(DataType.SHORT, new Limit.Range(1901, 2155));
      case "float", "float unsigned" -> floatingPoint(DataType.FLOAT, declared);
      case "double", "double unsigned" -> floatingPoint(DataType.DOUBLE, declared);
      case "date" -> ColumnType.of(DataType.DATE, Limit.FOUR_DIGIT_DATES);
      case "time" -> ColumnType.of(DataType.TIME, tick);
      case "datetime" -> ColumnType.of(DataType.TIMESTAMP, tick, Limit.FOUR_DIGIT_TIMESTAMPS);
      case "timestamp" ->
          ColumnType.of(
                  DataType.TIMESTAMP, tick, Limit.FOUR_DIGIT_TIMESTAMPS, new Limit.NowForNull())
              .shownAs(DataType.INSTANT);
      case "uuid" -> ColumnType.of(DataType.UUID);
      case "tinytext", "text", "mediumtext", "longtext", "json" -> ColumnType.of(DataType.STRING);
      default -> super.columnType(declared);
    };
  }

  /** MySQL's own driver tells a time's fraction only by its printed length. */
  private static int fractionDigits(Declared time) {
    int whole =
        time.name().equals("time") ? "-838:59:59.".length() : "2026-01-31 12:00:00.".length();
    return Math.min(6, Math.max(time.scale(), time.precision() - whole));
  }

  private static ColumnType unsigned(DataType type, int bits) {
    return ColumnType.of(type, new Limit.Range(0, (1L << bits) - 1));
  }

  /** FLOAT(m,d) rounds to d places. */
  private static ColumnType floatingPoint(DataType type, Declared declared) {
    ColumnType finite = ColumnType.of(type, new Limit.Numeric(false));
    return declared.scale() <= MOST_FRACTION_DIGITS
        ? finite.and(new Limit.Digits(declared.precision(), declared.scale()))
        : finite;
  }

  /** The driver cannot even print a date such as 2026-00-00. */
  @Override
  public String selected(String quotedName, TableColumn column) {
    boolean timeAsText =
        column.kind() == Kind.STRING && column.type().natural().kind().isTemporal();
    return timeAsText ? "CAST(" + quotedName + " AS CHAR)" : quotedName;
  }

  @Override
  protected boolean knowsJavaTime() {
    return true;
  }

  @Override
  protected @Nullable Object read(ResultSet row, int index, TableColumn column)
      throws SQLException {
    if (column.kind() == Kind.TIME) {
      return row.getString(index); // As a LocalTime, 25:00 would come back as 01:00.
    }
    if (column.declared().name().equals("bit") && column.declared().precision() == Long.SIZE) {
      long bits = row.getLong(index);
      return row.wasNull() ? null : Long.toUnsignedString(bits);
    }
    Object value = super.read(row, index, column);
    // The driver gives null for 0000-00-00, which is not null.
    return value == null && column.kind().isTemporal() ? row.getString(index) : value;
  }

  @Override
  public void bind(PreparedStatement statement, int index, Object value) throws SQLException {
    if (value instanceof Temporal time) {
      // Text leaves no room for a driver's time zone or calendar.
      statement.setString(index, sqlText(time));
    } else {
      super.bind(statement, index, value);
    }
  }
}
