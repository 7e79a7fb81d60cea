package io.millrace.testkit.conformance;

import java.util.List;

/** A column type with values that are easy to get wrong, spelt as in a job file. */
public enum Sample {
  STRING("string", "007", "NO", " padded ", "null", "Núñez 日本語 😀", "a,b;c|d \"e\" 'f' \\n <g&>"),
  EMPTY_STRING("string", ""),
  LINE_BREAKS("string", "a\nb", "c\r\nd", "e\tf"),
  BOOLEAN("boolean", "true", "false"),
  SHORT("short", "-32768", "0", "32767"),
  INT("int", "-2147483648", "0", "2147483647"),
  LONG("long", "-9223372036854775808", "9007199254740993", "9223372036854775807"),
  FLOAT("float", "0.1", "-1.5", "1.0E30"),
  DOUBLE("double", "0.30000000000000004", "-1.0E-300", "1.0E300"),
  NON_FINITE("double", "NaN", "Infinity", "-Infinity"),
  DECIMAL("decimal(10,2)", "0.10", "-99999999.99", "100.00"),
  WIDE_DECIMAL("decimal(38,10)", "1234567890123456789012345678.0123456789", "-0.0000000001"),
  UNBOUNDED_DECIMAL("decimal", "12345678901234567890123456789012345678901234567890.12", "-0.5"),
  DATE("date", "1988-07-01", "1969-12-31", "1582-10-10", "9999-12-31"),
  TIME("time", "00:00:00", "23:59:59.999"),
  /** The second is an hour that summer time skips in Europe. */
  TIMESTAMP("timestamp", "1969-12-31T23:59:59.999", "2026-03-29T02:30:00"),
  MICROSECONDS("timestamp", "2026-01-31T12:00:00.123456"),
  NANOSECONDS("timestamp", "2026-01-31T12:00:00.123456789"),
  INSTANT("instant", "1969-12-31T23:59:59.999Z", "2026-10-25T00:30:00Z"),
  UUID("uuid", "00000000-0000-0000-0000-000000000001", "f81d4fae-7dec-11d0-a765-00a0c91e6bf6"),
  BYTES("bytes", "AP+Af/4=", "Cg0sIg=="),
  DOCUMENT("document", "{\"a\":{\"b.c\":[1,\"x\",null,true,{\"d\":1.5}]},\"e\":null}", "{}");

  private final String type;

  @SuppressWarnings("ImmutableEnumChecker") // List.of
  private final List<String> values;

  Sample(String type, String... values) {
    this.type = type;
    this.values = List.of(values);
  }

  String type() {
    return type;
  }

  List<String> cells() {
    return values;
  }
}
