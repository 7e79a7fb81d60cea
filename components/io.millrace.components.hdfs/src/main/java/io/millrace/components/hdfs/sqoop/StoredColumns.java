package io.millrace.components.hdfs.sqoop;

import io.millrace.api.JobException;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.support.text.SqoopText;
import io.millrace.support.text.ValueText;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The names and types that columns have in Sqoop's Avro and Parquet files. */
final class StoredColumns {
  /** Sqoop's names are those of a Java class's fields. */
  private static final Set<String> KEYWORDS =
      Set.of(
          ("abstract assert boolean break byte case catch char class const continue default do double"
                  + " else enum extends false final finally float for goto if implements import"
                  + " instanceof int interface long native new null package private protected public"
                  + " return short static strictfp super switch synchronized this throw throws"
                  + " transient true try void volatile while")
              .split(" "));

  private StoredColumns() {}

  static String name(String column) {
    String name = column.replaceAll("\\s", "").replaceAll("\\W", "_");
    boolean prefixed = name.matches("\\d.*|") || KEYWORDS.contains(name) || column.startsWith("_");
    return prefixed ? "_" + name : name;
  }

  static Schema of(Schema schema, SqoopOutput.Settings settings) {
    Map<String, Column> named = new HashMap<>();
    List<Column> stored = new ArrayList<>();
    for (Column column : schema.columns()) {
      String name = name(column.name());
      Column other = named.put(name, column);
      if (other != null) {
        throw new JobException(
            "the columns %s and %s would both be named %s; rename one in a --query"
                .formatted(other.name(), column.name(), name));
      }
      boolean text = settings.asText().contains(column.name());
      stored.add(
          Column.of(
              name, text ? DataType.STRING : type(column.type(), settings.logicalDecimals())));
    }
    return new Schema(stored);
  }

  private static DataType type(DataType type, boolean logicalDecimals) {
    return switch (type.kind()) {
      case SHORT -> DataType.INT;
      case DATE, TIME, TIMESTAMP, INSTANT -> DataType.LONG;
      case DECIMAL -> logicalDecimals ? type : DataType.STRING;
      case UUID, DOCUMENT, OBJECT -> DataType.STRING;
      case STRING, BOOLEAN, INT, LONG, FLOAT, DOUBLE, BYTES -> type;
    };
  }

  /**
   * Converts a value whose stored type is another.
   *
   * @throws ValueException if that would change it
   */
  static Object store(Object value, DataType stored, ZoneId zone) {
    Instant instant;
    if (stored.kind() == Kind.STRING) {
      return SqoopText.format(value, zone);
    } else if (value instanceof Short number) {
      return number.intValue();
    } else if (value instanceof LocalDate date) {
      instant = date.atStartOfDay(zone).toInstant();
    } else if (value instanceof LocalTime time) {
      instant = SqoopText.instantOf(time.atDate(LocalDate.EPOCH), zone);
    } else if (value instanceof LocalDateTime time) {
      instant = SqoopText.instantOf(time, zone);
    } else {
      instant = (Instant) value;
    }
    if (!instant.truncatedTo(ChronoUnit.MILLIS).equals(instant)) {
      throw new ValueException(
          ValueException.DOES_NOT_FIT,
          ValueText.format(value)
              + " is finer than the milliseconds that Sqoop stores; add --map-column-java"
              + " COLUMN=String (in a job: asText)");
    }
    return instant.toEpochMilli();
  }

  /** Undoes {@link #store} for a text, or for the milliseconds of a date or time. */
  static Object restore(Object value, DataType type, ZoneId zone) {
    if (value instanceof String text) {
      return SqoopText.parse(type, text, zone);
    }
    Kind kind = type.kind();
    ZonedDateTime time = Instant.ofEpochMilli((Long) value).atZone(zone);
    if (kind == Kind.DATE && !time.equals(time.toLocalDate().atStartOfDay(zone))) {
      throw new JobException(
          "a date is stored as %s, which is not midnight in %s; add -Duser.timezone=ZONE (in a job: timeZone) with the zone that wrote it"
              .formatted(time.toInstant(), zone));
    }
    return switch (kind) {
      case DATE -> time.toLocalDate();
      case TIME -> time.toLocalTime();
      case TIMESTAMP -> time.toLocalDateTime();
      default -> time.toInstant();
    };
  }
}
