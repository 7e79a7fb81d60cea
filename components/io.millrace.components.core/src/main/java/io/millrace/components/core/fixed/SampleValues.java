package io.millrace.components.core.fixed;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Values;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;

/** Made-up values. Each depends only on the seed, its column's name and its row's number. */
record SampleValues(long seed) {
  private static final long FIRST_SECOND = LocalDate.of(2020, 1, 1).toEpochDay() * 86_400;
  private static final int DAYS = 3653;
  private static final int LETTERS = 8;

  /** Whether a column can be filled for so many rows, which only a key may not be. */
  static boolean suffices(Column column, long rows) {
    try {
      Values.fit(
          column.type(),
          column.key() ? key(column.type(), rows) : value(column.type(), new SplittableRandom(0)));
      return true;
    } catch (ValueException tooMany) {
      return false;
    }
  }

  Vector column(Column column, long first, int count) {
    VectorBuilder values = VectorBuilder.of(column.type(), count);
    long own = new SplittableRandom(seed * 31 + column.name().hashCode()).nextLong();
    for (long number = first; number < first + count; number++) {
      values.add(
          column.key()
              ? key(column.type(), number)
              : value(column.type(), new SplittableRandom(own + number)));
    }
    return values.build();
  }

  private static Object key(DataType type, long number) {
    return switch (type.kind()) {
      case STRING -> Long.toString(number);
      case UUID -> new UUID(0, number);
      default -> number;
    };
  }

  private static Object value(DataType type, SplittableRandom random) {
    return switch (type.kind()) {
      case STRING, OBJECT ->
          letters(type.size() == 0 ? LETTERS : Math.min(LETTERS, type.size()), random);
      case BYTES -> letters(LETTERS, random).getBytes(UTF_8);
      case DOCUMENT -> Map.of("value", random.nextInt(1000));
      case BOOLEAN -> random.nextBoolean();
      case SHORT, INT, LONG -> random.nextInt(1000);
      case FLOAT -> random.nextInt(100_000) / 100f;
      case DOUBLE -> random.nextInt(100_000) / 100d;
      case DECIMAL ->
          type.size() == 0
              ? BigDecimal.valueOf(random.nextInt(100_000), 2)
              : BigDecimal.valueOf(
                  random.nextLong(
                      (long) Math.pow(10, Math.min(Math.min(type.size(), type.scale() + 3), 15))),
                  type.scale());
      case DATE -> LocalDate.ofEpochDay(FIRST_SECOND / 86_400 + random.nextInt(DAYS));
      case TIME -> LocalTime.ofSecondOfDay(random.nextInt(86_400));
      case TIMESTAMP -> LocalDateTime.ofEpochSecond(second(random), 0, ZoneOffset.UTC);
      case INSTANT -> Instant.ofEpochSecond(second(random));
      case UUID -> new UUID(random.nextLong(), random.nextLong());
    };
  }

  private static long second(SplittableRandom random) {
    return FIRST_SECOND + random.nextLong(DAYS * 86_400L);
  }

  private static String letters(int length, SplittableRandom random) {
    char[] letters = new char[length];
    for (int i = 0; i < length; i++) {
      letters[i] = (char) ('a' + random.nextInt(26));
    }
    return new String(letters);
  }
}
