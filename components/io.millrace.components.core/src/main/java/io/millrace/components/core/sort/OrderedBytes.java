package io.millrace.components.core.sort;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.JobException;
import io.millrace.support.delimited.value.TextBuffer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Spells wide decimals, documents and objects as bytes that sort as the values do. Each value
 * starts with the rank of its kind and marks its own end, so values can follow one another.
 */
final class OrderedBytes {
  private static final int DEEPEST = 1000;

  // The ranks. END closes a list or a document, so the shorter of two comes first.
  private static final int END = 0;
  private static final int BOOLEAN = 1;
  private static final int NEGATIVE_INFINITY = 2;
  private static final int NEGATIVE = 3;
  private static final int ZERO = 4;
  private static final int POSITIVE = 5;
  private static final int POSITIVE_INFINITY = 6;
  private static final int NOT_A_NUMBER = 7;
  private static final int TEXT = 8;
  private static final int DATE = 9;
  private static final int TIME = 10;
  private static final int TIMESTAMP = 11;
  private static final int INSTANT = 12;
  private static final int IDENTIFIER = 13;
  private static final int BYTES = 14;
  private static final int LIST = 15;
  private static final int DOCUMENT = 16;
  private static final int NULL = 17;

  private final String column;
  private final TextBuffer out = new TextBuffer();

  OrderedBytes(String column) {
    this.column = column;
  }

  byte[] of(Object value) {
    out.setSize(0);
    write(value, 0);
    return Arrays.copyOf(out.array(), out.size());
  }

  private void write(@Nullable Object value, int depth) {
    if (depth > DEEPEST) {
      throw cannotSort("a value that is nested more than " + DEEPEST + " levels deep");
    }
    if (value == null) {
      put(NULL);
    } else if (value instanceof Map<?, ?> document) {
      Map<String, @Nullable Object> fields = new TreeMap<>();
      document.forEach((name, field) -> fields.put(String.valueOf(name), field));
      put(DOCUMENT);
      for (Map.Entry<String, @Nullable Object> field : fields.entrySet()) {
        writeScalar(field.getKey());
        write(field.getValue(), depth + 1);
      }
      put(END);
    } else if (value instanceof List<?> items) {
      put(LIST);
      for (Object item : items) {
        write(item, depth + 1);
      }
      put(END);
    } else {
      writeScalar(value);
    }
  }

  private void writeScalar(Object value) {
    if (value instanceof Number number) {
      writeNumber(number);
    } else if (value instanceof CharSequence || value instanceof Character) {
      writeBytes(TEXT, value.toString().getBytes(UTF_8));
    } else if (value instanceof Boolean flag) {
      writeLongs(BOOLEAN, flag ? 1 : 0);
    } else if (value instanceof LocalDate date) {
      writeLongs(DATE, date.toEpochDay());
    } else if (value instanceof LocalTime time) {
      writeLongs(TIME, time.toNanoOfDay());
    } else if (value instanceof LocalDateTime time) {
      writeLongs(TIMESTAMP, time.toLocalDate().toEpochDay(), time.toLocalTime().toNanoOfDay());
    } else if (value instanceof Instant instant) {
      writeLongs(INSTANT, instant.getEpochSecond(), instant.getNano());
    } else if (value instanceof UUID) {
      writeBytes(IDENTIFIER, value.toString().getBytes(UTF_8));
    } else if (value instanceof byte[] bytes) {
      writeBytes(BYTES, bytes);
    } else {
      throw cannotSort("a " + value.getClass().getName());
    }
  }

  private void writeNumber(Number number) {
    if (number instanceof BigDecimal decimal) {
      writeDecimal(decimal);
    } else if (number instanceof BigInteger whole) {
      writeDecimal(new BigDecimal(whole));
    } else if (number instanceof Long whole) {
      writeDecimal(BigDecimal.valueOf(whole));
    } else if (Double.isNaN(number.doubleValue())) {
      put(NOT_A_NUMBER);
    } else if (Double.isInfinite(number.doubleValue())) {
      put(number.doubleValue() < 0 ? NEGATIVE_INFINITY : POSITIVE_INFINITY);
    } else {
      writeDecimal(new BigDecimal(number.doubleValue()));
    }
  }

  /** The place of the first digit, then the digits without trailing zeros; inverted if negative. */
  private void writeDecimal(BigDecimal number) {
    if (number.signum() == 0) {
      put(ZERO);
      return;
    }
    int inverted = number.signum() < 0 ? -1 : 0;
    String digits = number.unscaledValue().abs().toString();
    writeLongs(
        inverted == 0 ? POSITIVE : NEGATIVE, ((long) digits.length() - number.scale()) ^ inverted);
    int end = digits.length();
    while (digits.charAt(end - 1) == '0') {
      end--;
    }
    for (int at = 0; at < end; at++) {
      put(digits.charAt(at) ^ inverted);
    }
    put(END ^ inverted);
  }

  private void writeLongs(int rank, long... values) {
    put(rank);
    for (long value : values) {
      for (int shift = Long.SIZE - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
        put((int) ((value ^ Long.MIN_VALUE) >>> shift));
      }
    }
  }

  /** Two zeros end the bytes, so a zero among them is followed by a one. */
  private void writeBytes(int rank, byte[] bytes) {
    put(rank);
    for (byte next : bytes) {
      put(next);
      if (next == 0) {
        put(1);
      }
    }
    put(0);
    put(0);
  }

  private void put(int value) {
    out.append((byte) value);
  }

  private JobException cannotSort(String what) {
    return new JobException(
        "column "
            + column
            + " holds "
            + what
            + ", which has no order; sort by a column that a Map computes from it");
  }
}
