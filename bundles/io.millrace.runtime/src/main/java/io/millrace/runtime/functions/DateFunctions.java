package io.millrace.runtime.functions;

import io.millrace.api.JobException;
import io.millrace.api.Pure;
import io.millrace.api.data.DataType;
import io.millrace.api.data.ValueException;
import io.millrace.support.text.ValueText;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import org.jspecify.annotations.Nullable;

/** Functions of dates and timestamps. None reads the clock or the machine's zone. */
@Pure
public final class DateFunctions {
  private static final Memo<String, DateTimeFormatter> PATTERNS =
      Memo.ofPatterns(ValueText::pattern);

  /** Days repeat, and a formatter takes ten times as long as a search. These are over a century. */
  private static final int MOST_DAYS = 40_000;

  private static final Memo<Call<String>, LocalDate> PARSED_DAYS =
      new Memo<>(MOST_DAYS, call -> (LocalDate) parse(DataType.DATE, call.day, call.pattern));
  private static final Memo<Call<LocalDate>, String> FORMATTED_DAYS =
      new Memo<>(MOST_DAYS, call -> PATTERNS.get(call.pattern).format(call.day));

  /** A record's own methods would take a short job 30 ms to link. */
  private record Call<T>(T day, String pattern) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Call<?> call && day.equals(call.day) && pattern.equals(call.pattern);
    }

    @Override
    public int hashCode() {
      return day.hashCode() + pattern.hashCode();
    }
  }

  private DateFunctions() {}

  @Described(
      of = "text, pattern",
      help =
          "Text as a date, by a pattern as a column's. Blank text gives null, and a day that does not exist is an error.",
      example = "\"31/01/2026\", \"dd/MM/yyyy\"",
      gives = "2026-01-31")
  public static @Nullable LocalDate parseDate(@Nullable String text, String pattern) {
    return text == null || text.isBlank()
        ? null
        : PARSED_DAYS.get(new Call<>(text.strip(), pattern));
  }

  @Described(
      of = "text, pattern",
      help = "Text as a timestamp, in the same way as parseDate.",
      example = "\"31.01.2026 14:05\", \"dd.MM.yyyy HH:mm\"",
      gives = "2026-01-31T14:05:00")
  public static @Nullable LocalDateTime parseTimestamp(@Nullable String text, String pattern) {
    return text == null || text.isBlank()
        ? null
        : (LocalDateTime) parse(DataType.TIMESTAMP, text.strip(), pattern);
  }

  @Described(
      of = "text, pattern",
      help = "Whether parseDate makes a date of the text.",
      example = "\"30/02/2026\", \"dd/MM/yyyy\"",
      gives = "false")
  public static boolean isDate(@Nullable String text, String pattern) {
    try {
      return parseDate(text, pattern) != null;
    } catch (ValueException e) {
      return false;
    }
  }

  @Described(
      of = "date, pattern",
      help = "A date, time or timestamp as text. An instant is shown in UTC.",
      example = "LocalDate.of(2026, 1, 31), \"d MMM yyyy\"",
      gives = "31 Jan 2026")
  public static @Nullable String formatDate(@Nullable TemporalAccessor date, String pattern) {
    if (date instanceof LocalDate day) {
      return FORMATTED_DAYS.get(new Call<>(day, pattern));
    }
    return date == null
        ? null
        : PATTERNS
            .get(pattern)
            .format(date instanceof Instant instant ? instant.atZone(ZoneOffset.UTC) : date);
  }

  @Described(
      of = "date, count",
      help = "A timestamp or instant so many minutes later.",
      example = "LocalDate.of(2026, 1, 31).atTime(23, 30), 45",
      gives = "2026-02-01T00:15:00")
  public static <T extends Temporal> @Nullable T addMinutes(@Nullable T date, long count) {
    return plus(date, count, ChronoUnit.MINUTES);
  }

  @Described(
      of = "date, count",
      help = "A timestamp or instant so many hours later.",
      example = "LocalDate.of(2026, 1, 31).atTime(1, 0), -2",
      gives = "2026-01-30T23:00:00")
  public static <T extends Temporal> @Nullable T addHours(@Nullable T date, long count) {
    return plus(date, count, ChronoUnit.HOURS);
  }

  @Described(
      of = "date, count",
      help = "The date so many days later, or earlier for a negative count.",
      example = "LocalDate.of(2026, 1, 31), 1",
      gives = "2026-02-01")
  public static <T extends Temporal> @Nullable T addDays(@Nullable T date, long count) {
    return plus(date, count, ChronoUnit.DAYS);
  }

  @Described(
      of = "date, count",
      help = "The date so many months later, or that month's last day.",
      example = "LocalDate.of(2026, 1, 31), 1",
      gives = "2026-02-28")
  public static <T extends Temporal> @Nullable T addMonths(@Nullable T date, long count) {
    return plus(date, count, ChronoUnit.MONTHS);
  }

  @Described(
      of = "date, count",
      help = "The date so many years later.",
      example = "LocalDate.of(2026, 1, 31), -1",
      gives = "2025-01-31")
  public static <T extends Temporal> @Nullable T addYears(@Nullable T date, long count) {
    return plus(date, count, ChronoUnit.YEARS);
  }

  @Described(
      of = "start, end",
      help = "The whole seconds from start to end, negative if end is earlier.",
      example = "LocalDate.of(2026, 1, 31), LocalDate.of(2026, 1, 31).atTime(0, 2)",
      gives = "120")
  public static @Nullable Long secondsBetween(@Nullable Temporal start, @Nullable Temporal end) {
    return until(start, end, ChronoUnit.SECONDS);
  }

  @Described(
      of = "start, end",
      help = "The whole days from start to end, negative if end is earlier.",
      example = "LocalDate.of(2026, 1, 31), LocalDate.of(2026, 3, 1)",
      gives = "29")
  public static @Nullable Long daysBetween(@Nullable Temporal start, @Nullable Temporal end) {
    return until(start, end, ChronoUnit.DAYS);
  }

  @Described(
      of = "start, end",
      help = "The whole months from start to end, negative if end is earlier.",
      example = "LocalDate.of(2026, 1, 31), LocalDate.of(2026, 3, 1)",
      gives = "1")
  public static @Nullable Long monthsBetween(@Nullable Temporal start, @Nullable Temporal end) {
    return until(start, end, ChronoUnit.MONTHS);
  }

  @Described(
      of = "start, end",
      help = "The whole years from start to end, negative if end is earlier.",
      example = "LocalDate.of(2000, 2, 1), LocalDate.of(2026, 1, 31)",
      gives = "25")
  public static @Nullable Long yearsBetween(@Nullable Temporal start, @Nullable Temporal end) {
    return until(start, end, ChronoUnit.YEARS);
  }

  @Described(of = "date", help = "The year.", example = "LocalDate.of(2026, 1, 31)", gives = "2026")
  public static @Nullable Integer year(@Nullable TemporalAccessor date) {
    return date == null ? null : date.get(ChronoField.YEAR);
  }

  @Described(
      of = "date",
      help = "The quarter, from 1 to 4.",
      example = "LocalDate.of(2026, 1, 31)",
      gives = "1")
  public static @Nullable Integer quarter(@Nullable TemporalAccessor date) {
    return date == null ? null : date.get(IsoFields.QUARTER_OF_YEAR);
  }

  @Described(
      of = "date",
      help = "The month, from 1 to 12.",
      example = "LocalDate.of(2026, 1, 31)",
      gives = "1")
  public static @Nullable Integer month(@Nullable TemporalAccessor date) {
    return date == null ? null : date.get(ChronoField.MONTH_OF_YEAR);
  }

  @Described(
      of = "date",
      help = "The day of the month.",
      example = "LocalDate.of(2026, 1, 31)",
      gives = "31")
  public static @Nullable Integer day(@Nullable TemporalAccessor date) {
    return date == null ? null : date.get(ChronoField.DAY_OF_MONTH);
  }

  @Described(
      of = "date",
      help = "The day of the week, from 1 for Monday to 7.",
      example = "LocalDate.of(2026, 1, 31)",
      gives = "6")
  public static @Nullable Integer dayOfWeek(@Nullable TemporalAccessor date) {
    return date == null ? null : date.get(ChronoField.DAY_OF_WEEK);
  }

  @Described(
      of = "date",
      help = "The ISO week, from 1 to 53.",
      example = "LocalDate.of(2026, 1, 31)",
      gives = "5")
  public static @Nullable Integer weekOfYear(@Nullable TemporalAccessor date) {
    return date == null ? null : date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
  }

  @Described(
      of = "date",
      help = "The first day of its month.",
      example = "LocalDate.of(2026, 1, 31)",
      gives = "2026-01-01")
  public static @Nullable LocalDate startOfMonth(@Nullable TemporalAccessor date) {
    return date == null ? null : YearMonth.from(date).atDay(1);
  }

  @Described(
      of = "date",
      help = "The last day of its month.",
      example = "LocalDate.of(2028, 2, 3)",
      gives = "2028-02-29")
  public static @Nullable LocalDate endOfMonth(@Nullable TemporalAccessor date) {
    return date == null ? null : YearMonth.from(date).atEndOfMonth();
  }

  @Described(
      of = "timestamp",
      help = "A timestamp without its time.",
      example = "LocalDate.of(2026, 1, 31).atTime(14, 5)",
      gives = "2026-01-31")
  public static @Nullable LocalDate toDate(@Nullable TemporalAccessor timestamp) {
    return timestamp == null ? null : LocalDate.from(timestamp);
  }

  @Described(
      of = "timestamp, zone",
      help =
          "The instant at which a zone's clocks showed the timestamp: the earlier if they did twice, and an error if they never did.",
      example = "LocalDate.of(2026, 1, 31).atTime(14, 5), \"Europe/Oslo\"",
      gives = "2026-01-31T13:05:00Z")
  public static @Nullable Instant toInstant(@Nullable LocalDateTime timestamp, String zone) {
    if (timestamp == null) {
      return null;
    }
    ZonedDateTime zoned = timestamp.atZone(ZoneId.of(zone));
    if (!zoned.toLocalDateTime().equals(timestamp)) {
      throw new JobException("the clocks of " + zone + " skipped " + timestamp);
    }
    return zoned.toInstant();
  }

  @Described(
      of = "instant, zone",
      help = "What a zone's clocks showed at the instant.",
      example = "Instant.EPOCH, \"Asia/Tokyo\"",
      gives = "1970-01-01T09:00:00")
  public static @Nullable LocalDateTime toTimestamp(@Nullable Instant instant, String zone) {
    return instant == null ? null : LocalDateTime.ofInstant(instant, ZoneId.of(zone));
  }

  private static Object parse(DataType type, String text, String pattern) {
    return ValueText.parse(type, text, PATTERNS.get(pattern));
  }

  @SuppressWarnings("unchecked") // Temporal promises a result of the same class.
  private static <T extends Temporal> @Nullable T plus(
      @Nullable T date, long count, ChronoUnit unit) {
    return date == null ? null : (T) date.plus(count, unit);
  }

  /** Beside a timestamp, a date counts as the start of its day. */
  private static @Nullable Long until(
      @Nullable Temporal start, @Nullable Temporal end, ChronoUnit unit) {
    return start == null || end == null ? null : unit.between(withTime(start), withTime(end));
  }

  private static Temporal withTime(Temporal date) {
    return date instanceof LocalDate day ? day.atStartOfDay() : date;
  }
}
