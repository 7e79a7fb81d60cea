package routines;

import io.millrace.api.Pure;

/** Talend's conversions of numbers. */
@Pure
@SuppressWarnings("checkstyle:MethodName")
public final class DataOperation {
  private static final int DECIMAL = 10;
  private static final int HEXADECIMAL = 16;

  private DataOperation() {}

  /** The digit for a number from 0 to 9. */
  public static char CHAR(int digit) {
    return Character.forDigit(digit, DECIMAL);
  }

  /** Decimal to hexadecimal. */
  public static String DTX(int number) {
    return Integer.toHexString(number);
  }

  /** Hexadecimal to decimal. */
  public static int XTD(String digits) {
    return Integer.parseInt(digits, HEXADECIMAL);
  }

  /** The nearest whole number. */
  public static long FIX(double number) {
    return Math.round(number);
  }
}
