package io.millrace.api.data;

import static java.util.Objects.requireNonNull;

/** A value that does not fit its column. It rejects one row, so it carries no stack trace. */
public final class ValueException extends RuntimeException {
  /** The value is not of the column's kind. */
  public static final String INVALID = "INVALID_VALUE";

  /** The value would have to be rounded, truncated or wrapped. */
  public static final String DOES_NOT_FIT = "DOES_NOT_FIT";

  /** A required column has no value. */
  public static final String REQUIRED = "NULL_IN_REQUIRED";

  private static final int SHOWN_LENGTH = 80;

  private final String code;

  public ValueException(String code, String message) {
    super(message, null, false, false);
    this.code = code;
  }

  public static ValueException invalid(Object value, DataType type) {
    return new ValueException(INVALID, quote(value) + " is not a valid " + type.kind());
  }

  public static ValueException doesNotFit(Object value, DataType type) {
    return new ValueException(DOES_NOT_FIT, quote(value) + " does not fit " + type + " exactly");
  }

  public static ValueException required() {
    return new ValueException(REQUIRED, "a value is required");
  }

  /** A value as messages show it: in quotes, and cut short if it is long. */
  public static String quote(Object value) {
    String text = value.toString();
    if (text.codePointCount(0, text.length()) > SHOWN_LENGTH) {
      text = text.substring(0, text.offsetByCodePoints(0, SHOWN_LENGTH)) + "...";
    }
    return "'" + text + "'";
  }

  /** The reject's {@code errorCode}. */
  public String code() {
    return code;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }

  /** The same fault, with the column named. */
  public ValueException in(Column column) {
    return new ValueException(code, "column " + column.name() + ": " + getMessage());
  }
}
