package routines;

import io.millrace.api.Pure;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Calendar;
import java.util.Date;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Talend's date routines. Patterns are SimpleDateFormat's, and the zone is the machine's. */
@Pure
@SuppressWarnings({"JavaUtilDate", "checkstyle:MethodName"}) // Talend's Java has no other dates.
public final class TalendDate {
  private static final String ISO_DAY = "yyyy-MM-dd";
  private static final String ISO_SECOND = "yyyy-MM-dd HH:mm:ss";
  private static final int MONTHS = 12;
  private static final Map<String, Long> MILLIS =
      Map.of("dd", 86_400_000L, "HH", 3_600_000L, "mm", 60_000L, "ss", 1000L, "SSS", 1L);

  /** Making a format costs far more than using it, and none may be shared between threads. */
  private static final ThreadLocal<Map<String, SimpleDateFormat>> FORMATS =
      ThreadLocal.withInitial(java.util.HashMap::new);

  private static final int MOST_FORMATS = 200;

  private TalendDate() {}

  public static Date getCurrentDate() {
    return new Date();
  }

  /** Formats the present time. The pattern may spell the year CCYY, the day DD and the hour hh. */
  public static String getDate(String pattern) {
    return formatDate(
        pattern.replace("CC", "yy").replace("YY", "yy").replace("DD", "dd").replace("hh", "HH"),
        getCurrentDate());
  }

  public static String formatDate(String pattern, Date date) {
    return format(pattern, true).format(date);
  }

  public static String formatDateInUTC(String pattern, Date date) {
    return formatDateInTimeZone(pattern, date, "UTC");
  }

  public static String formatDateInTimeZone(String pattern, Date date, String zone) {
    return inZone(pattern, zone, true).format(date);
  }

  public static String formatDateLocale(String pattern, Date date, String language) {
    return new SimpleDateFormat(pattern, locale(language)).format(date);
  }

  /** Parses leniently, so that 32 January is 1 February, and ignores what follows the date. */
  public static Date parseDate(String pattern, String text) {
    return parseDate(pattern, text, true);
  }

  public static Date parseDate(String pattern, String text, boolean lenient) {
    return parse(format(pattern, lenient), text);
  }

  public static Date parseDateInUTC(String pattern, String text) {
    return parseDateInUTC(pattern, text, true);
  }

  public static Date parseDateInUTC(String pattern, String text, boolean lenient) {
    return parse(inZone(pattern, "UTC", lenient), text);
  }

  public static Date parseDateLocale(String pattern, String text, String language) {
    return parse(new SimpleDateFormat(pattern, locale(language)), text);
  }

  /** Whether the text is a date that exists, with as many characters as the pattern gives it. */
  public static boolean isDate(@Nullable String text, @Nullable String pattern) {
    if (text == null || text.isEmpty()) {
      return false;
    }
    SimpleDateFormat format = format(pattern == null ? ISO_SECOND : pattern, true);
    Date date = format.parse(text, new ParsePosition(0));
    return date != null && format.format(date).equalsIgnoreCase(text);
  }

  /** With the last argument, the date may be in any zone, which is then not compared. */
  public static boolean isDate(
      @Nullable String text, @Nullable String pattern, boolean ignoreZone) {
    if (!ignoreZone || text == null || pattern == null || !pattern.matches(".*[zZX].*")) {
      return isDate(text, pattern);
    }
    ParsePosition end = new ParsePosition(0);
    return format(pattern, false).parse(text, end) != null && end.getIndex() == text.length();
  }

  public static boolean isDateStrict(@Nullable String text, String pattern) {
    return isDate(text, pattern);
  }

  /** Returns -1, 0 or 1. Null is the earliest. */
  public static int compareDate(@Nullable Date first, @Nullable Date second) {
    return compareDate(first, second, null);
  }

  /** With a pattern, compares the dates' texts. */
  public static int compareDate(
      @Nullable Date first, @Nullable Date second, @Nullable String pattern) {
    if (first == null || second == null) {
      return Boolean.compare(first != null, second != null);
    }
    return Integer.signum(
        pattern == null
            ? first.compareTo(second)
            : formatDate(pattern, first).compareTo(formatDate(pattern, second)));
  }

  /** Adds so many of a unit: yyyy, MM, dd, HH, mm, ss or SSS. */
  public static @Nullable Date addDate(@Nullable Date date, int count, @Nullable String unit) {
    if (date == null || unit == null) {
      return null;
    }
    Calendar calendar = calendar(date);
    calendar.add(field(unit), count);
    return calendar.getTime();
  }

  public static @Nullable String addDate(
      @Nullable String text, String pattern, int count, @Nullable String unit) {
    Date sum = text == null ? null : addDate(parseDate(pattern, text), count, unit);
    return sum == null ? null : formatDate(pattern, sum);
  }

  /** Sets the year, month (from 1), day, hour, minute or second. */
  public static @Nullable Date setDate(@Nullable Date date, int value, @Nullable String unit) {
    if (date == null || unit == null) {
      return null;
    }
    Calendar calendar = calendar(date);
    calendar.set(field(unit), unit.equals("MM") ? value - 1 : value);
    return calendar.getTime();
  }

  public static long diffDate(@Nullable Date first, @Nullable Date second) {
    return diffDate(first, second, "dd");
  }

  public static long diffDate(@Nullable Date first, @Nullable Date second, String unit) {
    return diffDate(first, second, unit, false);
  }

  public static long diffDate(@Nullable Date first, @Nullable Date second, boolean ignoreDst) {
    return diffDate(first, second, "dd", ignoreDst);
  }

  /**
   * The first date less the second. Years and months go by the calendar's fields alone, and null is
   * the start of 1970.
   */
  public static long diffDate(
      @Nullable Date first, @Nullable Date second, String unit, boolean ignoreDst) {
    Calendar end = calendar(first == null ? new Date(0) : first);
    Calendar start = calendar(second == null ? new Date(0) : second);
    long years = (long) end.get(Calendar.YEAR) - start.get(Calendar.YEAR);
    long shift = ignoreDst ? end.get(Calendar.DST_OFFSET) - start.get(Calendar.DST_OFFSET) : 0;
    return switch (field(unit)) {
      case Calendar.YEAR -> years;
      case Calendar.MONTH -> years * MONTHS + end.get(Calendar.MONTH) - start.get(Calendar.MONTH);
      default ->
          (end.getTimeInMillis() - start.getTimeInMillis() + shift)
              / MILLIS.getOrDefault(unit(unit), 1L);
    };
  }

  public static long diffDateIgnoreDST(@Nullable Date first, @Nullable Date second) {
    return diffDate(first, second, "dd", true);
  }

  public static long diffDateIgnoreDST(@Nullable Date first, @Nullable Date second, String unit) {
    return diffDate(first, second, unit, true);
  }

  /** The whole years (yyyy) or months (MM) from the second date to the first. */
  public static int diffDateFloor(Date first, Date second, String unit) {
    return (int)
        (field(unit) == Calendar.YEAR ? ChronoUnit.YEARS : ChronoUnit.MONTHS)
            .between(
                new java.sql.Timestamp(second.getTime()).toLocalDateTime(),
                new java.sql.Timestamp(first.getTime()).toLocalDateTime());
  }

  /**
   * A field by its name in {@link Calendar}, so months count from 0 and HOUR goes to 11. A name
   * that Talend does not know gives 0, as it does there.
   */
  public static int getPartOfDate(@Nullable String part, @Nullable Date date) {
    if (part == null || date == null) {
      return 0;
    }
    if (part.equals("TIMEZONE")) {
      return (int) Duration.ofMillis(calendar(date).get(Calendar.ZONE_OFFSET)).toHours();
    }
    int field =
        switch (part) {
          case "YEAR" -> Calendar.YEAR;
          case "MONTH" -> Calendar.MONTH;
          case "HOUR" -> Calendar.HOUR;
          case "MINUTE" -> Calendar.MINUTE;
          case "SECOND" -> Calendar.SECOND;
          case "DAY_OF_WEEK" -> Calendar.DAY_OF_WEEK;
          case "DAY_OF_MONTH" -> Calendar.DAY_OF_MONTH;
          case "DAY_OF_YEAR" -> Calendar.DAY_OF_YEAR;
          case "WEEK_OF_MONTH" -> Calendar.WEEK_OF_MONTH;
          case "DAY_OF_WEEK_IN_MONTH" -> Calendar.DAY_OF_WEEK_IN_MONTH;
          case "WEEK_OF_YEAR" -> Calendar.WEEK_OF_YEAR;
          default -> -1;
        };
    return field < 0 ? 0 : calendar(date).get(field);
  }

  /** Keeps the time of day. */
  public static @Nullable Date getFirstDayOfMonth(@Nullable Date date) {
    return setDate(date, 1, "dd");
  }

  public static @Nullable Date getLastDayOfMonth(@Nullable Date date) {
    return date == null
        ? null
        : setDate(date, calendar(date).getActualMaximum(Calendar.DAY_OF_MONTH), "dd");
  }

  /** This and the next two take Oracle's patterns, such as DD-MON-YYYY HH24:MI. */
  public static @Nullable String TO_CHAR(@Nullable Date date, @Nullable String pattern) {
    return date == null ? null : formatDate(fromOracle(pattern, "MM/DD/YYYY HH24:MI:SS"), date);
  }

  public static @Nullable Date TO_DATE(@Nullable String text, @Nullable String pattern) {
    return text == null || text.isEmpty()
        ? null
        : parseDate(fromOracle(pattern, "MM/DD/YYYY HH24:MI:SS.FF3"), text);
  }

  public static @Nullable Date TO_DATE(@Nullable String text) {
    return TO_DATE(text, null);
  }

  public static @Nullable Date ADD_TO_DATE(@Nullable Date date, String part, int count) {
    String unit =
        switch (part) {
          case "Y", "YY", "YYY" -> "yyyy";
          case "MON", "MONTH" -> "MM";
          case "D", "DDD", "DY", "DAY" -> "dd";
          case "HH12", "HH24" -> "HH";
          case "MI" -> "mm";
          case "MS" -> "SSS";
          default -> part;
        };
    return addDate(date, count, unit);
  }

  private static String fromOracle(@Nullable String pattern, String unlessGiven) {
    return Pattern.compile("MONTH|MON|HH24|HH12|HH|DDD|DD|DY|MI|SS|FF3|RR|WW|[AP]M|Y")
        .matcher(pattern == null || pattern.isEmpty() ? unlessGiven : pattern)
        .replaceAll(
            part ->
                switch (part.group()) {
                  case "MONTH" -> "MMMM";
                  case "MON" -> "MMM";
                  case "HH24" -> "HH";
                  case "HH", "HH12" -> "hh";
                  case "DDD" -> "D";
                  case "DD" -> "d";
                  case "DY" -> "E";
                  case "MI" -> "mm";
                  case "SS" -> "ss";
                  case "FF3" -> "SSS";
                  case "RR" -> "yy";
                  case "WW" -> "w";
                  case "Y" -> "y";
                  default -> "a";
                });
  }

  /** A moment between two days, each as yyyy-MM-dd. */
  public static Date getRandomDate(String earliest, String latest) {
    long from = parseDate(ISO_DAY, earliest).getTime();
    return new Date(
        ThreadLocalRandom.current().nextLong(from, parseDate(ISO_DAY, latest).getTime() + 1));
  }

  /** Only the month and the minute are told apart by their case. */
  private static String unit(String stated) {
    return stated.equalsIgnoreCase("mm")
        ? stated
        : Stream.of("yyyy", "dd", "HH", "ss", "SSS")
            .filter(stated::equalsIgnoreCase)
            .findFirst()
            .orElse(stated);
  }

  private static int field(String unit) {
    return switch (unit(unit)) {
      case "yyyy" -> Calendar.YEAR;
      case "MM" -> Calendar.MONTH;
      case "dd" -> Calendar.DAY_OF_MONTH;
      case "HH" -> Calendar.HOUR_OF_DAY;
      case "mm" -> Calendar.MINUTE;
      case "ss" -> Calendar.SECOND;
      case "SSS" -> Calendar.MILLISECOND;
      default ->
          throw new IllegalArgumentException(
              unit + " is no unit; use yyyy, MM, dd, HH, mm, ss or SSS");
    };
  }

  private static Calendar calendar(Date date) {
    Calendar calendar = Calendar.getInstance();
    calendar.setTime(date);
    return calendar;
  }

  private static Date parse(SimpleDateFormat format, String text) {
    Date date = format.parse(text, new ParsePosition(0));
    if (date == null) {
      throw new IllegalArgumentException(
          "Unparseable date: \"" + text + "\" is not " + format.toPattern());
    }
    return date;
  }

  private static SimpleDateFormat format(String pattern, boolean lenient) {
    Map<String, SimpleDateFormat> formats = FORMATS.get();
    if (formats.size() > MOST_FORMATS) {
      formats.clear();
    }
    SimpleDateFormat format = formats.computeIfAbsent(pattern, key -> new SimpleDateFormat(key));
    format.setLenient(lenient);
    format.setTimeZone(TimeZone.getDefault()); // Parsing a zone's name changes it.
    return format;
  }

  private static SimpleDateFormat inZone(String pattern, String zone, boolean lenient) {
    SimpleDateFormat format = format(pattern, lenient);
    format.setTimeZone(TimeZone.getTimeZone(zone));
    return format;
  }

  private static Locale locale(@Nullable String language) {
    return language == null
        ? Locale.getDefault()
        : Locale.forLanguageTag(language.replace('_', '-'));
  }
}
