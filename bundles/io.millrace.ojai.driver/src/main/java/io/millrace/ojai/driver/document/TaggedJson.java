package io.millrace.ojai.driver.document;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.types.ODate;
import org.ojai.types.OInterval;
import org.ojai.types.OTime;
import org.ojai.types.OTimestamp;

/**
 * The JSON of queries, with OJAI's tags such as {@code {"$dateDay": "2026-01-31"}}. OJAI's own
 * reader will not do here: it makes every number a double, and splits field names at their dots.
 */
public final class TaggedJson {
  private static final JsonFactory FACTORY =
      JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

  private TaggedJson() {}

  /** Reads one JSON object as a tree. */
  public static Map<String, @Nullable Object> parse(String json) {
    try (JsonParser parser = FACTORY.createParser(json)) {
      if (parser.nextToken() == JsonToken.START_OBJECT
          && read(parser) instanceof Map<?, ?> tree
          && parser.nextToken() == null) {
        return Trees.fields(tree);
      }
      throw new IllegalArgumentException("one JSON object was expected: " + json);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("not valid JSON: " + e.getOriginalMessage(), e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static @Nullable Object read(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        fields.put(name, read(parser));
      }
      return fields.size() == 1 ? untagged(fields) : fields;
    }
    if (token == JsonToken.START_ARRAY) {
      List<@Nullable Object> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(read(parser));
      }
      return items;
    }
    if (token.isNumeric()) {
      return parser.getDecimalValue();
    }
    if (token.isBoolean()) {
      return parser.getBooleanValue();
    }
    return token == JsonToken.VALUE_NULL ? null : parser.getText();
  }

  private static Object untagged(Map<String, @Nullable Object> single) {
    String tag = single.keySet().iterator().next();
    String text = String.valueOf(single.get(tag));
    try {
      return switch (tag) {
        case "$numberByte" -> Byte.valueOf(text);
        case "$numberShort" -> Short.valueOf(text);
        case "$numberInt" -> Integer.valueOf(text);
        case "$numberLong" -> Long.valueOf(text);
        case "$numberFloat" -> Float.valueOf(text);
        case "$numberDouble" -> Double.valueOf(text);
        case "$decimal" -> new BigDecimal(text);
        case "$dateDay" ->
            ODate.fromDaysSinceEpoch(Math.toIntExact(LocalDate.parse(text).toEpochDay()));
        case "$time" ->
            OTime.fromMillisOfDay(
                (int) millis(Duration.ofNanos(LocalTime.parse(text).toNanoOfDay())));
        case "$date" ->
            new OTimestamp(millis(Duration.between(Instant.EPOCH, OffsetDateTime.parse(text))));
        case "$interval" -> new OInterval(Long.parseLong(text));
        case "$binary" -> ByteBuffer.wrap(Base64.getDecoder().decode(text));
        default -> single;
      };
    } catch (IllegalArgumentException | DateTimeException | ArithmeticException e) {
      throw new IllegalArgumentException("'" + text + "' is not a valid " + tag, e);
    }
  }

  private static long millis(Duration duration) {
    long millis = duration.toMillis();
    if (!Duration.ofMillis(millis).equals(duration)) {
      throw new ArithmeticException("finer than a millisecond");
    }
    return millis;
  }

  public static String format(@Nullable Object tree) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = FACTORY.createGenerator(text)) {
      write(json, tree);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(JsonGenerator json, @Nullable Object tree) throws IOException {
    if (tree instanceof Map<?, ?> fields) {
      json.writeStartObject();
      for (Map.Entry<?, ?> field : fields.entrySet()) {
        json.writeFieldName((String) field.getKey());
        write(json, field.getValue());
      }
      json.writeEndObject();
    } else if (tree instanceof List<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        write(json, item);
      }
      json.writeEndArray();
    } else if (tree instanceof Number number && !Double.isFinite(number.doubleValue())) {
      write(
          json,
          Map.of(number instanceof BigDecimal ? "$decimal" : "$numberDouble", number.toString()));
    } else if (tree instanceof ODate date) {
      write(json, Map.of("$dateDay", LocalDate.ofEpochDay(date.toDaysSinceEpoch()).toString()));
    } else if (tree instanceof OTime time) {
      write(json, Map.of("$time", time.toTimeStr()));
    } else if (tree instanceof OTimestamp time) {
      write(json, Map.of("$date", Instant.ofEpochMilli(time.getMillis()).toString()));
    } else if (tree instanceof OInterval interval) {
      write(json, Map.of("$interval", interval.getTimeInMillis()));
    } else if (tree instanceof ByteBuffer bytes) {
      write(json, Map.of("$binary", Base64.getEncoder().encodeToString(Trees.bytesOf(bytes))));
    } else {
      json.writeObject(tree);
    }
  }
}
