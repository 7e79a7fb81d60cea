package io.millrace.api.data;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Locale;
import java.util.Map;

/** The kinds of value that a column can hold, each with the class that Java code sees. */
public enum Kind {
  STRING(String.class),
  BOOLEAN(Boolean.class),
  SHORT(Short.class),
  INT(Integer.class),
  LONG(Long.class),
  FLOAT(Float.class),
  DOUBLE(Double.class),
  DECIMAL(BigDecimal.class),
  DATE(LocalDate.class),
  TIME(LocalTime.class),
  TIMESTAMP(LocalDateTime.class),
  INSTANT(Instant.class),
  UUID(java.util.UUID.class),
  BYTES(byte[].class),
  /** A map from field names to nulls, values of the kinds above, lists and further maps. */
  DOCUMENT(Map.class),
  OBJECT(Object.class);

  private final Class<?> javaClass;

  Kind(Class<?> javaClass) {
    this.javaClass = javaClass;
  }

  public Class<?> javaClass() {
    return javaClass;
  }

  public boolean isInteger() {
    return this == SHORT || this == INT || this == LONG;
  }

  public boolean isFloatingPoint() {
    return this == FLOAT || this == DOUBLE;
  }

  public boolean isNumber() {
    return isInteger() || isFloatingPoint() || this == DECIMAL;
  }

  public boolean isTemporal() {
    return this == DATE || this == TIME || this == TIMESTAMP || this == INSTANT;
  }

  /** The name in a job file. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
