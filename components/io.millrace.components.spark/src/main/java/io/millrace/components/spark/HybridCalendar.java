package io.millrace.components.spark;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.apache.spark.sql.catalyst.util.SparkDateTimeUtils;
import org.apache.spark.sql.catalyst.util.SparkDateTimeUtils$;

/**
 * The calendar of java.sql's values, of ORC and of Hive, which is Julian up to 4 October 1582 and
 * goes on with the 15th.
 */
final class HybridCalendar {
  private static final SparkDateTimeUtils SPARK = SparkDateTimeUtils$.MODULE$;
  private static final LocalDate LAST_JULIAN = LocalDate.of(1582, 10, 4);
  private static final LocalDate FIRST_GREGORIAN = LocalDate.of(1582, 10, 15);
  private static final Instant GREGORIAN_EVERYWHERE = Instant.parse("1582-10-16T00:00:00Z");

  private HybridCalendar() {}

  /** Whether a value is a date or an instant that this calendar has no place for. */
  static boolean lacks(Object value) {
    if (value instanceof LocalDate date) {
      return date.isAfter(LAST_JULIAN) && date.isBefore(FIRST_GREGORIAN);
    }
    if (value instanceof Instant time && time.isBefore(GREGORIAN_EVERYWHERE)) {
      long micros = SPARK.instantToMicros(time);
      // ORC goes by this machine's zone, and Parquet's LEGACY mode by the session's.
      return SPARK.fromJavaTimestamp(SPARK.toJavaTimestamp(micros)) != micros
          || lacks(LocalDate.ofInstant(time, ZoneOffset.UTC));
    }
    return false;
  }
}
