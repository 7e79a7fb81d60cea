package io.millrace.components.ojai;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Values;
import io.millrace.ojai.driver.StoreAdmin;
import io.millrace.ojai.driver.document.Trees;
import io.millrace.support.document.DocumentMapping;
import io.millrace.support.document.ParentPath;
import io.millrace.support.text.ValueText;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.FieldPath;
import org.ojai.FieldSegment;
import org.ojai.Value;
import org.ojai.store.Connection;
import org.ojai.store.ValueBuilder;
import org.ojai.types.ODate;
import org.ojai.types.OInterval;
import org.ojai.types.OTime;
import org.ojai.types.OTimestamp;

/** Millrace's values as OJAI's, exactly or not at all, and back. */
final class OjaiValues {
  private static final int NANOS_PER_MILLI = 1_000_000;

  private static final DateTimeFormatter INSTANT_TEXT =
      new DateTimeFormatterBuilder().appendInstant(9).toFormatter(Locale.ROOT);

  private OjaiValues() {}

  /** A value as text. An instant gets all its digits, or its Z would upset the order of texts. */
  static String text(Object value) {
    return value instanceof Instant instant
        ? INSTANT_TEXT.format(instant)
        : ValueText.format(value);
  }

  /**
   * Returns a column's value as maps and lists whose leaves have OJAI's classes.
   *
   * @throws ValueException if it would not come back the same
   */
  static @Nullable Object stored(Kind kind, Object value, boolean holdsDecimals) {
    // A column's type says how to read these back. Inside a document, nothing would.
    if (kind == Kind.UUID || (kind == Kind.DECIMAL && !holdsDecimals)) {
      return ValueText.format(value);
    }
    if (kind == Kind.TIMESTAMP) {
      return timestamp(((LocalDateTime) value).toInstant(ZoneOffset.UTC), value);
    }
    return kind == Kind.STRING ? value : stored(value, 0);
  }

  private static @Nullable Object stored(@Nullable Object value, int depth) {
    if (depth > ParentPath.MAX_DEPTH) {
      throw DocumentMapping.tooDeep();
    }
    if (value instanceof Map<?, ?> fields) {
      Map<Object, @Nullable Object> stored = new LinkedHashMap<>();
      fields.forEach(
          (name, field) ->
              stored.put(Values.fit(DataType.STRING, requireName(name)), stored(field, depth + 1)));
      return stored;
    }
    if (value instanceof List<?> items) {
      List<@Nullable Object> stored = new ArrayList<>(items.size());
      items.forEach(item -> stored.add(stored(item, depth + 1)));
      return stored;
    }
    return value == null ? null : storedLeaf(value);
  }

  private static String requireName(@Nullable Object name) {
    if (name instanceof String text) {
      return text;
    }
    throw new ValueException(
        ValueException.INVALID, "a field's name must be a string, not " + name);
  }

  private static Object storedLeaf(Object value) {
    if (value instanceof Integer
        || value instanceof Long
        || value instanceof Boolean
        || value instanceof Double
        || value instanceof Float
        || value instanceof BigDecimal
        || value instanceof Short
        || value instanceof Byte) {
      return value;
    } else if (value instanceof String) {
      return Values.fit(DataType.STRING, value);
    } else if (value instanceof byte[] bytes) {
      return ByteBuffer.wrap(bytes);
    } else if (value instanceof LocalDate date) {
      if (date.toEpochDay() != (int) date.toEpochDay()) {
        throw outOfRange(value);
      }
      return ODate.fromDaysSinceEpoch((int) date.toEpochDay());
    } else if (value instanceof LocalTime time) {
      return OTime.fromMillisOfDay((int) millis(Duration.ofNanos(time.toNanoOfDay()), value));
    } else if (value instanceof Instant instant) {
      return timestamp(instant, value);
    } else if (value instanceof Duration duration) {
      return new OInterval(millis(duration, value));
    }
    throw new ValueException(
        ValueException.DOES_NOT_FIT,
        "OJAI has no type that would give back the "
            + value.getClass().getSimpleName()
            + " "
            + ValueException.quote(value)
            + "; convert it, or give it a column of its own type");
  }

  private static OTimestamp timestamp(Instant instant, Object shown) {
    return new OTimestamp(
        millis(Duration.ofSeconds(instant.getEpochSecond(), instant.getNano()), shown));
  }

  private static long millis(Duration duration, Object shown) {
    if (duration.toNanosPart() % NANOS_PER_MILLI != 0) {
      throw new ValueException(
          ValueException.DOES_NOT_FIT,
          ValueException.quote(shown)
              + " is finer than OJAI's milliseconds; list the column in textColumns, or truncate the value");
    }
    try {
      return duration.toMillis();
    } catch (ArithmeticException e) {
      throw outOfRange(shown);
    }
  }

  private static ValueException outOfRange(Object value) {
    return new ValueException(
        ValueException.DOES_NOT_FIT,
        ValueException.quote(value) + " is beyond OJAI's range; list the column in textColumns");
  }

  /** Builds a driver's own document from what {@link #stored} gives. */
  static Document document(Map<?, ?> fields, Connection connection) {
    Document document = connection.newDocument();
    ValueBuilder values = connection.getValueBuilder();
    for (Map.Entry<?, ?> field : fields.entrySet()) {
      FieldPath name = path(List.of((String) field.getKey()));
      if (field.getValue() instanceof Map<?, ?> inner) {
        document.set(name, document(inner, connection));
      } else {
        document.set(name, value(field.getValue(), values, connection));
      }
    }
    return document;
  }

  /** Takes anything that {@link #stored} gives but a map. */
  static Value value(@Nullable Object stored, ValueBuilder values, Connection connection) {
    if (stored instanceof String text) {
      return values.newValue(text);
    } else if (stored instanceof Number number) {
      return number(number, values);
    } else if (stored instanceof Boolean flag) {
      return values.newValue(flag.booleanValue());
    } else if (stored instanceof ODate date) {
      return values.newValue(date);
    } else if (stored instanceof OTime time) {
      return values.newValue(time);
    } else if (stored instanceof OTimestamp time) {
      return values.newValue(time);
    } else if (stored instanceof OInterval interval) {
      return values.newValue(interval);
    } else if (stored instanceof ByteBuffer bytes) {
      return values.newValue(bytes.duplicate());
    } else if (stored instanceof List<?> items) {
      List<Object> list = new ArrayList<>(items.size());
      for (Object item : items) {
        list.add(
            item instanceof Map<?, ?> fields
                ? document(fields, connection)
                : value(item, values, connection));
      }
      return values.newValue(list);
    }
    return values.newNullValue();
  }

  private static Value number(Number number, ValueBuilder values) {
    if (number instanceof Integer) {
      return values.newValue(number.intValue());
    } else if (number instanceof Long) {
      return values.newValue(number.longValue());
    } else if (number instanceof Double) {
      return values.newValue(number.doubleValue());
    } else if (number instanceof Float) {
      return values.newValue(number.floatValue());
    } else if (number instanceof BigDecimal decimal) {
      return values.newValue(decimal);
    }
    return number instanceof Short
        ? values.newValue(number.shortValue())
        : values.newValue(number.byteValue());
  }

  /**
   * A path of names that are taken as they are. Given as a string, OJAI would split them at dots.
   */
  static FieldPath path(List<String> names) {
    FieldSegment.NameSegment segment = null;
    for (int i = names.size() - 1; i >= 0; i--) {
      segment = new FieldSegment.NameSegment(names.get(i), segment, true);
    }
    return new FieldPath(segment);
  }

  /** No constant, since OJAI's first path takes 30 ms, and most runs need none. */
  static FieldPath idPath() {
    return path(List.of(OjaiUrl.ID));
  }

  /** Copies a document of one driver into one of another. */
  static Document copy(Document document, Connection connection) {
    return connection instanceof StoreAdmin
        ? document
        : document((Map<?, ?>) requireNonNull(stored(read(document), 0)), connection);
  }

  /** Returns a document as maps and lists of Millrace's values. */
  static Map<String, @Nullable Object> read(Document document) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (Map.Entry<String, Value> field : document) {
      fields.put(field.getKey(), readValue(field.getValue()));
    }
    return fields;
  }

  /** Returns a part of a document as Millrace's values; one that is such already, as it is. */
  static @Nullable Object readValue(@Nullable Object given) {
    Object value = given instanceof Value wrapped ? wrapped.getObject() : given;
    if (value == null || value instanceof String || value instanceof Number) {
      return value;
    } else if (value instanceof Document document) {
      return read(document);
    } else if (value instanceof Map<?, ?> fields) {
      Map<Object, @Nullable Object> read = new LinkedHashMap<>();
      fields.forEach((name, field) -> read.put(name, readValue(field)));
      return read;
    } else if (value instanceof List<?> items) {
      List<@Nullable Object> read = new ArrayList<>(items.size());
      items.forEach(item -> read.add(readValue(item)));
      return read;
    } else if (value instanceof ODate date) {
      return LocalDate.ofEpochDay(date.toDaysSinceEpoch());
    } else if (value instanceof OTime time) {
      return LocalTime.ofNanoOfDay((long) time.toTimeInMillis() * NANOS_PER_MILLI);
    } else if (value instanceof OTimestamp time) {
      return Instant.ofEpochMilli(time.getMillis());
    } else if (value instanceof OInterval interval) {
      return Duration.ofMillis(interval.getTimeInMillis());
    } else if (value instanceof ByteBuffer buffer) {
      return Trees.bytesOf(buffer);
    }
    return value;
  }

  /**
   * Fits what {@link #read} gave to a column.
   *
   * @throws ValueException if it does not fit exactly
   */
  static Object fit(Column column, Object value) {
    DataType type = column.type();
    if (value instanceof String text && type.kind() != Kind.STRING) {
      return parse(column, text);
    }
    if (value instanceof Instant instant
        && (type.kind() == Kind.TIMESTAMP || type.kind() == Kind.DATE)) {
      return Values.fit(type, LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
    }
    return Values.fit(type, value);
  }

  private static Object parse(Column column, String text) {
    return column.pattern() != null && column.type().kind().isTemporal()
        ? ValueText.parse(column.type(), text, ValueText.pattern(column.pattern()))
        : ValueText.parse(column.type(), text);
  }
}
