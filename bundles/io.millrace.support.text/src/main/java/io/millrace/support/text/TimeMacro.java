package io.millrace.support.text;

import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * The {@code dateformat} and {@code timestamp} macros, in CDM's spelling or in Loader's.
 *
 * @param pattern a {@link SimpleDateFormat} pattern, which is what both systems take
 * @param asMillis whether the result is milliseconds since 1970, cut to the pattern if there is one
 */
public record TimeMacro(@Nullable String pattern, long offset, ChronoUnit unit, boolean asMillis)
    implements Template.Macro {
  private static final String FORMAT = "dateformat(";
  private static final String MILLIS = "timestamp(";
  private static final long LARGEST_OFFSET = 100_000_000;

  static boolean startsAt(String text, int offset) {
    int at = offset;
    while (text.startsWith(" ", at)) {
      at++;
    }
    return text.startsWith(FORMAT, at) || text.startsWith(MILLIS, at);
  }

  static TimeMacro parse(String call) {
    if (!call.endsWith(")")) {
      throw new IllegalArgumentException("the macro '" + call + "' lacks its closing ')'");
    }
    String arguments = call.substring(call.indexOf('(') + 1, call.length() - 1).strip();
    if (call.startsWith(FORMAT)) {
      return formatting(arguments, false);
    }
    if (arguments.startsWith(FORMAT) && arguments.endsWith(")")) {
      return formatting(arguments.substring(FORMAT.length(), arguments.length() - 1).strip(), true);
    }
    if (arguments.isEmpty()) {
      return new TimeMacro(null, 0, ChronoUnit.DAYS, true);
    }
    String[] shift = arguments.split(",", -1);
    if (shift.length != 2 || !isOffset(shift[0])) {
      throw new IllegalArgumentException(
          "timestamp takes nothing, an offset and a unit, as in timestamp(-10,MINUTE), or a dateformat");
    }
    return new TimeMacro(null, offset(shift[0]), unit(shift[1]), true);
  }

  private static TimeMacro formatting(String arguments, boolean asMillis) {
    // A pattern may hold commas, so the offset and unit are looked for from the end.
    int unitComma = arguments.lastIndexOf(',');
    int offsetComma = arguments.lastIndexOf(',', unitComma - 1);
    if (offsetComma >= 0 && isOffset(arguments.substring(offsetComma + 1, unitComma))) {
      return new TimeMacro(
          pattern(arguments.substring(0, offsetComma).strip()),
          offset(arguments.substring(offsetComma + 1, unitComma)),
          unit(arguments.substring(unitComma + 1)),
          asMillis);
    }
    if (unitComma >= 0 && isOffset(arguments.substring(unitComma + 1))) {
      throw new IllegalArgumentException(
          "the offset needs a unit, as in dateformat(yyyy-MM-dd,-1,DAY)");
    }
    return new TimeMacro(pattern(arguments), 0, ChronoUnit.DAYS, asMillis);
  }

  private static String pattern(String text) {
    boolean quoted = text.length() > 1 && text.startsWith("\"") && text.endsWith("\"");
    String pattern = quoted ? text.substring(1, text.length() - 1) : text;
    if (pattern.isEmpty()) {
      throw new IllegalArgumentException("dateformat needs a pattern, such as yyyy-MM-dd");
    }
    try {
      return new SimpleDateFormat(pattern, Locale.ENGLISH).toPattern();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "'" + pattern + "' is not a date pattern: " + e.getMessage(), e);
    }
  }

  private static boolean isOffset(String text) {
    return text.strip().matches("[-+]?[0-9]{1,18}");
  }

  private static long offset(String text) {
    long offset = Long.parseLong(text.strip());
    if (Math.abs(offset) > LARGEST_OFFSET) {
      throw new IllegalArgumentException("the offset " + offset + " is too large");
    }
    return offset;
  }

  private static ChronoUnit unit(String text) {
    return switch (text.strip().toUpperCase(Locale.ROOT)) {
      case "SECOND", "SECONDS" -> ChronoUnit.SECONDS;
      case "MINUTE", "MINUTES" -> ChronoUnit.MINUTES;
      case "HOUR", "HOURS" -> ChronoUnit.HOURS;
      case "DAY", "DAYS" -> ChronoUnit.DAYS;
      case "MONTH", "MONTHS" -> ChronoUnit.MONTHS;
      case "YEAR", "YEARS" -> ChronoUnit.YEARS;
      default ->
          throw new IllegalArgumentException(
              "'"
                  + text.strip()
                  + "' is not a unit; choose from SECOND, MINUTE, HOUR, DAY, MONTH, YEAR");
    };
  }

  /** Returns the macro's text at a run's instant. */
  @SuppressWarnings("JavaUtilDate") // SimpleDateFormat knows no other type.
  public String at(ZonedDateTime now) {
    Instant shifted = now.plus(offset, unit).toInstant();
    if (pattern == null) {
      return Long.toString(shifted.toEpochMilli());
    }
    SimpleDateFormat format = new SimpleDateFormat(pattern, Locale.ENGLISH);
    // Java 17 takes a zone such as UTC+02:00 for GMT, but not the bare offset.
    format.setTimeZone(TimeZone.getTimeZone(now.getZone().normalized()));
    String text = format.format(java.util.Date.from(shifted));
    if (!asMillis) {
      return text;
    }
    try {
      return Long.toString(format.parse(text).getTime());
    } catch (ParseException e) {
      throw new IllegalArgumentException("'" + text + "' cannot be read back as a time", e);
    }
  }
}
