package io.millrace.components.formats.binary;

import io.millrace.api.data.Kind;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.PairVector;
import io.millrace.api.data.Vector;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;

/**
 * How a file counts the days before 15 October 1582. Spark 2 and Hive count them by the Julian
 * calendar, where the formats and Millrace carry the Gregorian one back.
 *
 * @param julianDates whether its dates are counted so
 * @param julianInstants whether its timestamps are that are adjusted to UTC
 * @param julianInt96 whether its INT96 timestamps are
 */
public record StoredCalendar(boolean julianDates, boolean julianInstants, boolean julianInt96) {
  private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();
  private static final long SECONDS_PER_DAY = 86_400;
  private static final String SPARK = "org.apache.spark.";

  /** Goes by what the writer has said of itself in the file. */
  public static StoredCalendar of(Map<String, String> metadata) {
    boolean wroteRows = metadata.containsKey(SPARK + "sql.parquet.row.metadata");
    // Every Spark from 3.0 on states its version.
    String version = metadata.getOrDefault(SPARK + "version", wroteRows ? "2." : "");
    boolean legacy = version.matches("[12]\\..*");
    boolean instants = legacy || metadata.containsKey(SPARK + "legacyDateTime");
    return new StoredCalendar(
        instants || "false".equals(metadata.get("writer.date.proleptic")),
        instants,
        legacy || version.startsWith("3.0.") || metadata.containsKey(SPARK + "legacyINT96"));
  }

  /** Gives values the year, month and day that their writer meant, in their own arrays. */
  public Vector rebase(Vector values, StoredType stored) {
    if (values instanceof LongVector days && julianDates && stored.type().kind() == Kind.DATE) {
      long[] counts = days.values();
      for (int row = 0; row < values.size(); row++) {
        counts[row] += shift(counts[row]);
      }
    } else if (values instanceof PairVector pairs
        && (stored.form() == StoredType.Form.INT96
            ? julianInt96
            : julianInstants && stored.type().kind() == Kind.INSTANT)) {
      long[] seconds = pairs.highs();
      for (int row = 0; row < values.size(); row++) {
        seconds[row] += shift(Math.floorDiv(seconds[row], SECONDS_PER_DAY)) * SECONDS_PER_DAY;
      }
    }
    return values;
  }

  /** A leap day that only the Julian calendar has becomes 1 March, as it does in Spark. */
  private static long shift(long day) {
    if (day >= FIRST_GREGORIAN_DAY) {
      return 0;
    }
    Calendar julian = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
    julian.setTimeInMillis(day * SECONDS_PER_DAY * 1000);
    int year = julian.get(Calendar.YEAR);
    return LocalDate.of(
                julian.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
                julian.get(Calendar.MONTH) + 1,
                1)
            .plusDays(julian.get(Calendar.DAY_OF_MONTH) - 1L)
            .toEpochDay()
        - day;
  }
}
