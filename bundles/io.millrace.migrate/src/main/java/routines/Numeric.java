package routines;

import io.millrace.api.Pure;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Talend's counters and random numbers. */
public final class Numeric {
  /** A job and its child jobs share these, as they do in Talend. */
  private static final Map<String, Integer> SEQUENCES = new ConcurrentHashMap<>();

  private Numeric() {}

  /** The start at the first call with a name, and then each time a step more. */
  public static Integer sequence(String name, int start, int step) {
    return SEQUENCES.compute(name, (key, last) -> last == null ? start : last + step);
  }

  /** Makes the value the one that was given last. */
  public static void resetSequence(String name, int value) {
    SEQUENCES.put(name, value);
  }

  public static void removeSequence(String name) {
    SEQUENCES.remove(name);
  }

  /** Both ends are included. */
  @Pure
  public static Integer random(Integer least, Integer most) {
    return (int) ThreadLocalRandom.current().nextLong(least, most + 1L);
  }

  /** Reads digits by a COBOL picture such as 9V99, in which V is the decimal point. */
  @Pure
  public static Float convertImpliedDecimalFormat(String picture, String digits) {
    return convertString2BigDecimal(picture, digits).floatValue();
  }

  @Pure
  public static BigDecimal convertString2BigDecimal(String picture, String digits) {
    int point = picture.toUpperCase(Locale.ROOT).indexOf('V');
    return new BigDecimal(digits).movePointLeft(point < 0 ? 0 : picture.length() - point - 1);
  }
}
