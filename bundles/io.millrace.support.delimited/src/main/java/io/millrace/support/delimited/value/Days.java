package io.millrace.support.delimited.value;

/** Converts between days since 1970 and dates of the years 1 to 9999, without making objects. */
final class Days {
  static final long FIRST = -719_162;
  static final long LAST = 2_932_896;
  static final int SECONDS = 86_400;

  /** Years are counted from 1 March of the year 0 here, so that a leap day comes last. */
  private static final int BEFORE_1970 = 719_468;

  private static final int IN_400_YEARS = 146_097;
  private static final int IN_4_YEARS = 1461;
  private static final int[] IN_MONTH = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  private static final int[] SINCE_MARCH = {
    0, 306, 337, 0, 31, 61, 92, 122, 153, 184, 214, 245, 275
  };

  private Days() {}

  /** Returns the day's number, or {@link FieldParser#UNUSUAL} if there is no such day. */
  static long of(int year, int month, int day) {
    if (year < 1 || month < 1 || month > 12 || day < 1) {
      return FieldParser.UNUSUAL;
    }
    if (day > IN_MONTH[month] && !(month == 2 && day == 29 && isLeap(year))) {
      return FieldParser.UNUSUAL;
    }
    int years = year + ((month - 3) >> 31);
    int centuries = years / 100;
    int leapDays = (years >> 2) - centuries + (centuries >> 2);
    return years * 365L + leapDays + SINCE_MARCH[month] + day - 1 - BEFORE_1970;
  }

  private static boolean isLeap(int year) {
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
  }

  /** Returns a day from {@link #FIRST} to {@link #LAST} as the decimal number yyyyMMdd. */
  static int toDigits(long number) {
    int quarters = 4 * ((int) number + BEFORE_1970) + 3;
    int century = quarters / IN_400_YEARS;
    int inCentury = (quarters - century * IN_400_YEARS) | 3;
    int year = inCentury / IN_4_YEARS;
    int inYear = (inCentury - year * IN_4_YEARS) >> 2;
    int month = (5 * inYear + 2) / 153;
    int day = inYear - (153 * month + 2) / 5 + 1;
    int nextYear = (9 - month) >>> 31;
    return (century * 100 + year + nextYear) * 10_000 + (month + 3 - 12 * nextYear) * 100 + day;
  }
}
