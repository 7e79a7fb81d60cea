package io.millrace.components.spark;

import java.time.Instant;
import java.time.LocalDate;
import org.apache.spark.sql.catalyst.util.SparkDateTimeUtils;
import org.apache.spark.sql.catalyst.util.SparkDateTimeUtils$;

/**
 * The calendar of java.sql's values and of ORC files, which is Julian up to 4 October 1582 and goes
 * on with the 15th. Spark shifts values into it, so only Spark's own code shifts them back.
 */
final class HybridCalendar {
  private static final SparkDateTimeUtils SPARK = SparkDateTimeUtils$.MODULE$;
  private static final LocalDate LAST_JULIAN = LocalDate.of(1582, 10, 4);
  private static final LocalDate FIRST_GREGORIAN = LocalDate.of(1582, 10, 15);
  private static final Instant GREGORIAN_EVERYWHERE = Instant.parse("1582-10-16T00:00:00Z");

  private HybridCalendar() {}

  static LocalDate date(java.sql.Date date) {
    return LocalDate.ofEpochDay(SPARK.fromJavaDate(date));
  }

  static Instant instant(java.sql.Timestamp time) {
    return SPARK.microsToInstant(SPARK.fromJavaTimestamp(time));
  }

  /** Whether a value is a date or an instant that this calendar has no place for. */
  static boolean lacks(Object value) {
    if (value instanceof LocalDate date) {
      return date.isAfter(LAST_JULIAN) && date.isBefore(FIRST_GREGORIAN);
    }
    return value instanceof Instant time
        && time.isBefore(GREGORIAN_EVERYWHERE)
        && !instant(SPARK.toJavaTimestamp(SPARK.instantToMicros(time))).equals(time);
  }
}
