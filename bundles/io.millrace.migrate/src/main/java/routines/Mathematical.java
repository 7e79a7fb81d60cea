package routines;

import io.millrace.api.Pure;
import java.math.BigDecimal;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Talend's arithmetic. Angles are radians, and the S routines compute with numbers as text. */
@Pure
@SuppressWarnings("checkstyle:MethodName")
public final class Mathematical {
  private static final int FLOAT_PLACES = 14;

  private Mathematical() {}

  public static double ABS(double value) {
    return Math.abs(value);
  }

  public static double ACOS(double value) {
    return Math.acos(value);
  }

  public static double ASIN(double value) {
    return Math.asin(value);
  }

  public static double ATAN(double value) {
    return Math.atan(value);
  }

  public static double COS(double value) {
    return Math.cos(value);
  }

  public static double COSH(double value) {
    return Math.cosh(value);
  }

  public static double EXP(double value) {
    return Math.exp(value);
  }

  public static double SIN(double value) {
    return Math.sin(value);
  }

  public static double SINH(double value) {
    return Math.sinh(value);
  }

  public static double SQRT(double value) {
    return Math.sqrt(value);
  }

  public static double TAN(double value) {
    return Math.tan(value);
  }

  public static double TANH(double value) {
    return Math.tanh(value);
  }

  public static double LN(double value) {
    return Math.log(value);
  }

  public static double NEG(double value) {
    return -value;
  }

  public static double PWR(double base, double exponent) {
    return Math.pow(base, exponent);
  }

  public static double MOD(double dividend, double divisor) {
    return dividend % divisor;
  }

  public static double REM(double dividend, double divisor) {
    return dividend % divisor;
  }

  public static int DIV(double dividend, double divisor) {
    return (int) (dividend / divisor);
  }

  public static double RND(double limit) {
    return ThreadLocalRandom.current().nextDouble() * limit;
  }

  public static int BITAND(int first, int second) {
    return first & second;
  }

  public static int BITOR(int first, int second) {
    return first | second;
  }

  public static int BITXOR(int first, int second) {
    return first ^ second;
  }

  public static int BITNOT(int value) {
    return ~value;
  }

  public static int INT(String text) {
    return Integer.parseInt(text);
  }

  public static double REAL(String text) {
    return Double.parseDouble(text);
  }

  /** Returns 1 if the text is all digits, and otherwise 0. */
  public static int NUM(@Nullable String text) {
    return text != null && text.matches("\\d+") ? 1 : 0;
  }

  public static double SADD(String first, String second) {
    return REAL(first) + REAL(second);
  }

  public static String SSUB(String first, String second) {
    return String.valueOf(REAL(first) - REAL(second));
  }

  public static int SDIV(int dividend, int divisor) {
    return dividend / divisor;
  }

  /** The number as text, rounded to so many places. */
  public static String FFIX(double number, int places) {
    double factor = Math.pow(BigDecimal.TEN.doubleValue(), places);
    return String.valueOf(Math.round(number * factor) / factor);
  }

  public static String FFLT(double number) {
    return FFIX(number, FLOAT_PLACES);
  }

  public static double SMUL(String first, String second) {
    return REAL(first) * REAL(second);
  }

  public static int SCMP(String first, String second) {
    return Double.compare(REAL(first), REAL(second));
  }
}
