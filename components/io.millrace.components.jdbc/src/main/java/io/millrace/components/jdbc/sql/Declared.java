package io.millrace.components.jdbc.sql;

import java.io.Serializable;
import java.sql.Types;

/**
 * A column's type as its driver reports it.
 *
 * @param jdbcType a constant of {@link java.sql.Types}
 * @param name the database's name for the type, in lower case
 */
public record Declared(int jdbcType, String name, int precision, int scale)
    implements Serializable {
  /** The type as a message shows it. */
  public String describe() {
    return switch (jdbcType) {
      case Types.TIME, Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> name + "(" + scale + ")";
      case Types.NUMERIC, Types.DECIMAL ->
          precision == 0 ? name : name + "(" + precision + "," + scale + ")";
      case Types.CHAR, Types.VARCHAR, Types.BINARY ->
          precision == 0 || precision == Integer.MAX_VALUE ? name : name + "(" + precision + ")";
      default -> name;
    };
  }
}
