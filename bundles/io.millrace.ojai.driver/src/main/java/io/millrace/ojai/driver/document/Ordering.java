package io.millrace.ojai.driver.document;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.ojai.Value;
import org.ojai.types.ODate;
import org.ojai.types.OInterval;
import org.ojai.types.OTime;
import org.ojai.types.OTimestamp;

/** One order over all values. Numbers compare by value, whatever their types. */
public final class Ordering {
  /** Whole doubles below this compare with longs digit for digit. */
  private static final double LONG_RANGE = 0x1p63;

  private Ordering() {}

  /** Whether less and greater mean anything between the two. */
  public static boolean areComparable(@Nullable Object left, @Nullable Object right) {
    return rank(left) == rank(right);
  }

  /** Values that are not comparable sort by their OJAI type codes, null first. */
  public static int compare(@Nullable Object left, @Nullable Object right) {
    if (left instanceof String a && right instanceof String b) {
      return compareText(a, b);
    } else if (left instanceof Number a && right instanceof Number b) {
      return compareNumbers(a, b);
    } else if (left instanceof Boolean a && right instanceof Boolean b) {
      return a.compareTo(b);
    } else if (left instanceof ODate a && right instanceof ODate b) {
      return Integer.compare(a.toDaysSinceEpoch(), b.toDaysSinceEpoch());
    } else if (left instanceof OTime a && right instanceof OTime b) {
      return a.compareTo(b);
    } else if (left instanceof OTimestamp a && right instanceof OTimestamp b) {
      return a.compareTo(b);
    } else if (left instanceof OInterval a && right instanceof OInterval b) {
      return Long.compare(a.getTimeInMillis(), b.getTimeInMillis());
    } else if (left instanceof ByteBuffer a && right instanceof ByteBuffer b) {
      return Arrays.compareUnsigned(Trees.bytesOf(a), Trees.bytesOf(b));
    } else if (left instanceof List<?> a && right instanceof List<?> b) {
      return compareItems(a, b);
    } else if (left instanceof Map<?, ?> a && right instanceof Map<?, ?> b) {
      return compareFields(new TreeMap<>(a), new TreeMap<>(b));
    }
    return Integer.compare(rank(left), rank(right));
  }

  private static int rank(@Nullable Object value) {
    return value instanceof Number ? Value.TYPE_CODE_DOUBLE : Trees.typeOf(value).getCode();
  }

  /** The order of fields does not count in MapR-DB, though OJAI's Javadoc says that it does. */
  private static int compareFields(SortedMap<?, ?> left, SortedMap<?, ?> right) {
    int names = compareItems(left.keySet(), right.keySet());
    return names != 0 ? names : compareItems(left.values(), right.values());
  }

  private static int compareItems(Collection<?> left, Collection<?> right) {
    Iterator<?> rights = right.iterator();
    for (Object item : left) {
      int order = rights.hasNext() ? compare(item, rights.next()) : 1;
      if (order != 0) {
        return order;
      }
    }
    return rights.hasNext() ? -1 : 0;
  }

  /** By code point, as the keys are stored. */
  private static int compareText(String left, String right) {
    int common = Math.min(left.length(), right.length());
    for (int i = 0; i < common; i++) {
      if (left.charAt(i) != right.charAt(i)) {
        return Integer.compare(left.codePointAt(i), right.codePointAt(i));
      }
    }
    return Integer.compare(left.length(), right.length());
  }

  private static int compareNumbers(Number left, Number right) {
    if (isFinite(left) && isFinite(right)) {
      return decimalOf(left).compareTo(decimalOf(right));
    }
    return Double.compare(
        isFinite(left) ? 0 : left.doubleValue(), isFinite(right) ? 0 : right.doubleValue());
  }

  public static boolean isFinite(Number number) {
    return number instanceof BigDecimal || Double.isFinite(number.doubleValue());
  }

  /** A float or double counts as the decimal that it prints as, so that 0.1f equals 0.1. */
  public static BigDecimal decimalOf(Number number) {
    if (number instanceof BigDecimal decimal) {
      return decimal;
    }
    if (number instanceof Double wide && Math.abs(wide) < LONG_RANGE && wide == Math.rint(wide)) {
      return BigDecimal.valueOf(wide.longValue());
    }
    return number instanceof Double || number instanceof Float
        ? new BigDecimal(number.toString())
        : BigDecimal.valueOf(number.longValue());
  }
}
