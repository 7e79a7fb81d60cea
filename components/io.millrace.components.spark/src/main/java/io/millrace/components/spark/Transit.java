package io.millrace.components.spark;

import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/**
 * How values come out of Spark. Dates and instants travel as numbers, at any depth, since Spark
 * would hand them over in the {@link HybridCalendar} and in the machine's zone.
 */
final class Transit {
  private Transit() {}

  /** Returns the SQL that gives a value in that form. */
  static String sending(String value, DataType type) {
    if (type instanceof DateType) {
      return "unix_date(" + value + ")";
    } else if (type instanceof TimestampType) {
      return "unix_micros(" + value + ")";
    } else if (!type.existsRecursively(
        part -> part instanceof DateType || part instanceof TimestampType)) {
      return value;
    } else if (type instanceof ArrayType array) {
      return "transform(%s, item -> %s)".formatted(value, sending("item", array.elementType()));
    } else if (type instanceof MapType map) {
      return "transform_values(%s, (name, item) -> %s)"
          .formatted(value, sending("item", map.valueType()));
    }
    StringJoiner fields = new StringJoiner(", ");
    for (StructField field : ((StructType) type).fields()) {
      fields.add(Sql.literal(field.name()));
      fields.add(sending(value + "." + Sql.quote(field.name()), field.dataType()));
    }
    return "if(%s IS NULL, null, named_struct(%s))".formatted(value, fields);
  }

  /** Returns the Java value of one that was sent; the type is what it had before. */
  static @Nullable Object received(@Nullable Object value, DataType type) {
    if (value == null) {
      return null;
    } else if (type instanceof DateType) {
      return LocalDate.ofEpochDay((Integer) value);
    } else if (type instanceof TimestampType) {
      return Instant.EPOCH.plus((Long) value, ChronoUnit.MICROS);
    } else if (type instanceof ArrayType array) {
      List<@Nullable Object> items = new ArrayList<>();
      CollectionConverters.asJava((scala.collection.Seq<?>) value)
          .forEach(item -> items.add(received(item, array.elementType())));
      return items;
    } else if (type instanceof MapType map) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      CollectionConverters.asJava((scala.collection.Map<?, ?>) value)
          .forEach((key, item) -> fields.put(key.toString(), received(item, map.valueType())));
      return fields;
    } else if (type instanceof StructType struct) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      for (StructField field : struct.fields()) {
        fields.put(field.name(), received(((Row) value).get(fields.size()), field.dataType()));
      }
      return fields;
    }
    return value instanceof Byte tiny ? (Object) tiny.shortValue() : value;
  }
}
