package io.millrace.components.jdbc.postgres;

import io.millrace.support.text.ValueText;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.util.HexFormat;
import java.util.Locale;

/** Values as PostgreSQL reads them from text. */
public final class PostgresText {
  private static final DateTimeFormatter DATE =
      new DateTimeFormatterBuilder()
          .appendValue(ChronoField.YEAR_OF_ERA, 4, 10, SignStyle.NOT_NEGATIVE)
          .appendPattern("-MM-dd")
          .toFormatter(Locale.ROOT);

  private PostgresText() {}

  public static String of(Object value) {
    if (value instanceof LocalDate date) {
      return DATE.format(date) + era(date.getYear());
    }
    if (value instanceof LocalDateTime time) {
      return timestamp(time, "");
    }
    if (value instanceof Instant instant) {
      return timestamp(LocalDateTime.ofInstant(instant, ZoneOffset.UTC), "+00");
    }
    return value instanceof byte[] bytes
        ? "\\x" + HexFormat.of().formatHex(bytes)
        : ValueText.format(value);
  }

  /** An untyped literal that means the same whatever {@code standard_conforming_strings} says. */
  public static String literal(Object value) {
    return "E'" + of(value).replace("\\", "\\\\").replace("'", "''") + "'";
  }

  private static String timestamp(LocalDateTime time, String zone) {
    return DATE.format(time) + " " + time.toLocalTime() + zone + era(time.getYear());
  }

  private static String era(int year) {
    return year < 1 ? " BC" : "";
  }
}
