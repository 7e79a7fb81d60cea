package io.millrace.runtime.job;

import io.millrace.api.JobException;
import io.millrace.api.data.Kind;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.Temporal;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/**
 * Turns dates and timestamps into {@link Date} and back, so that a {@code SimpleDateFormat} in the
 * machine's zone shows the fields that the column has.
 */
@SuppressWarnings({"JavaUtilDate", "deprecation"}) // The old calendar's fields are the point.
public final class TalendDates {
  private static final int FIRST_YEAR = 1900;
  private static final int NANOS_IN_MILLI = 1_000_000;

  private TalendDates() {}

  public static boolean converts(Kind kind) {
    return kind == Kind.DATE || kind == Kind.TIMESTAMP || kind == Kind.INSTANT;
  }

  /** Returns a column's value as the job's Java sees it. */
  public static @Nullable Object toJava(@Nullable Object value) {
    boolean converted =
        value instanceof LocalDate || value instanceof LocalDateTime || value instanceof Instant;
    return converted ? toDate(value) : value;
  }

  /** What is finer than a millisecond survives in a {@link Timestamp}. */
  public static @Nullable Date toDate(@Nullable Object value) {
    if (value instanceof LocalDate day) {
      Date start =
          new Date(day.getYear() - FIRST_YEAR, day.getMonthValue() - 1, day.getDayOfMonth());
      return start.getDate() == day.getDayOfMonth() ? start : new Skipped(day, start.getTime());
    }
    if (value instanceof LocalDateTime time) {
      Timestamp exact = Timestamp.valueOf(time);
      if (exact.getMinutes() != time.getMinute()
          || exact.getHours() != time.getHour()
          || exact.getDate() != time.getDayOfMonth()) {
        return new Skipped(time, exact.getTime());
      }
      return exact.getNanos() % NANOS_IN_MILLI == 0 ? new Date(exact.getTime()) : exact;
    }
    if (value instanceof Instant instant) {
      Timestamp exact = Timestamp.from(instant);
      return exact.getNanos() % NANOS_IN_MILLI == 0 ? new Date(exact.getTime()) : exact;
    }
    return (Date) value;
  }

  /** Returns a {@link Date} as a column of the kind takes it, and anything else as it is. */
  public static @Nullable Object toColumn(@Nullable Object value, Kind kind) {
    if (!(value instanceof Date date) || !converts(kind)) {
      return value;
    }
    if (date instanceof Skipped skipped && kind != Kind.INSTANT && skipped.isUnchanged()) {
      return skipped.local;
    }
    Timestamp exact = date instanceof Timestamp own ? own : new Timestamp(date.getTime());
    if (kind == Kind.INSTANT) {
      return exact.toInstant();
    }
    LocalDateTime time = exact.toLocalDateTime();
    // Where the clocks skip midnight, a day starts later.
    boolean startOfDay = kind == Kind.DATE && date.compareTo(toDate(time.toLocalDate())) == 0;
    return startOfDay ? time.toLocalDate() : time;
  }

  /** A time that no {@link Date} stands for. It can be copied and ordered, but not read. */
  private static final class Skipped extends Date {
    private final Temporal local;
    private final long nearest;

    Skipped(Temporal local, long nearest) {
      super(nearest);
      this.local = local;
      this.nearest = nearest;
    }

    boolean isUnchanged() {
      return super.getTime() == nearest;
    }

    @Override
    public long getTime() {
      if (isUnchanged()) {
        throw new JobException(
            "this machine's calendar skips "
                + local
                + ", so no Date stands for it; for a change of the clocks, run with JAVA_OPTS=-Duser.timezone=UTC");
      }
      return super.getTime();
    }

    @Override
    public String toString() {
      return isUnchanged() ? local.toString() : super.toString();
    }
  }
}
