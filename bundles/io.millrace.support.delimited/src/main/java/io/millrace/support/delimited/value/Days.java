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

  /** For each day since 1 March, the digits MMdd. */
  private static final int[] MONTH_AND_DAY = new int[366];

  static {
    for (int month = 1; month <= 12; month++) {
      for (int day = 1; day <= (month == 2 ? 29 : IN_MONTH[month]); day++) {
        MONTH_AND_DAY[SINCE_MARCH[month] + day - 1] = Digits.spreadFour(month * 100 + day);
      }
    }
  }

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

  /** Returns a day from {@link #FIRST} to {@link #LAST} as the digits yyyyMMdd, one to a byte. */
  static long toDigits(long number) {
    long quarters = 4 * (number + BEFORE_1970) + 3;
    // Within that range, these products divide by IN_400_YEARS and IN_4_YEARS.
    long century = (quarters * 3_853_261_556L) >>> 49;
    long inCentury = (quarters - century * IN_400_YEARS) | 3;
    long years = (inCentury * 2_939_745) >>> 32;
    int inYear = (int) (inCentury - years * IN_4_YEARS) >> 2;
    int year = (int) (century * 100 + years) + ((SINCE_MARCH[1] - 1 - inYear) >>> 31);
    return Digits.spreadFour(year) | (long) MONTH_AND_DAY[inYear] << 32;
  }
}
