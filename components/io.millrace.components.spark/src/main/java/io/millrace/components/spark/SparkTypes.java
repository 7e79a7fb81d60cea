package io.millrace.components.spark;

import io.millrace.api.JobException;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Values;
import io.millrace.support.text.ValueText;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Spark's column types and Millrace's. */
final class SparkTypes {
  private static final int MOST_DIGITS = 38;
  private static final int LONGEST_VARCHAR = 65_535;

  /** Spark shows CHAR and VARCHAR as STRING, and keeps the declared type here. */
  private static final String DECLARED = "__CHAR_VARCHAR_TYPE_STRING";

  private SparkTypes() {}

  static Schema schemaOf(List<StructField> fields) {
    List<Column> columns = new ArrayList<>();
    for (StructField field : fields) {
      Catalog.field(fields, field.name(), "the result");
      Column column = Column.of(field.name(), of(field));
      columns.add(field.nullable() ? column : column.asRequired());
    }
    return new Schema(columns);
  }

  /** Returns the type that holds all of a column's values, or refuses the column. */
  static DataType of(StructField field) {
    DataType type = field.dataType() instanceof ArrayType ? null : of(field.dataType());
    if (type == null) {
      throw new JobException(
          "column "
              + field.name()
              + " has Spark's type "
              + field.dataType().simpleString()
              + ", which no Millrace type holds; leave it out of the schema, or convert it in a query with CAST or to_json");
    }
    return type.kind() == Kind.STRING && field.metadata().contains(DECLARED)
        ? DataType.string(
            Integer.parseInt(
                field.metadata().getString(DECLARED).replaceAll("^\\w+\\((\\d+).*", "$1")))
        : type;
  }

  private static @Nullable DataType of(org.apache.spark.sql.types.DataType type) {
    if (type instanceof DecimalType decimal) {
      return DataType.decimal(decimal.precision(), decimal.scale());
    } else if (type instanceof StringType) {
      return DataType.STRING;
    } else if (type instanceof ArrayType array) {
      return of(array.elementType()) == null ? null : DataType.DOCUMENT;
    } else if (type instanceof MapType map) {
      return map.keyType() instanceof StringType && of(map.valueType()) != null
          ? DataType.DOCUMENT
          : null;
    } else if (type instanceof StructType struct) {
      return Stream.of(struct.fields()).allMatch(field -> of(field.dataType()) != null)
              && Stream.of(struct.fieldNames()).distinct().count() == struct.length()
          ? DataType.DOCUMENT
          : null;
    }
    return switch (type.typeName()) {
      case "boolean" -> DataType.BOOLEAN;
      case "byte", "short" -> DataType.SHORT;
      case "integer" -> DataType.INT;
      case "long" -> DataType.LONG;
      case "float" -> DataType.FLOAT;
      case "double" -> DataType.DOUBLE;
      case "date" -> DataType.DATE;
      case "timestamp" -> DataType.INSTANT;
      case "timestamp_ntz" -> DataType.TIMESTAMP;
      case "binary" -> DataType.BYTES;
      case "void" -> DataType.STRING;
      default -> null;
    };
  }

  /** A new column's type in SQL. What Spark has no exact type for is kept as text. */
  static String declare(DataType type, boolean forHive) {
    return switch (type.kind()) {
      case BOOLEAN -> "BOOLEAN";
      case SHORT -> "SMALLINT";
      case INT -> "INT";
      case LONG -> "BIGINT";
      case FLOAT -> "FLOAT";
      case DOUBLE -> "DOUBLE";
      case DECIMAL -> type.size() == 0 || type.size() > MOST_DIGITS ? "STRING" : type.toString();
      case DATE -> "DATE";
      case TIMESTAMP -> forHive ? "TIMESTAMP" : "TIMESTAMP_NTZ";
      case INSTANT -> "TIMESTAMP";
      case BYTES -> "BINARY";
      case STRING ->
          type.size() == 0 || type.size() > LONGEST_VARCHAR
              ? "STRING"
              : "VARCHAR(" + type.size() + ")";
      case TIME, UUID, DOCUMENT, OBJECT -> "STRING";
    };
  }

  /**
   * Returns a value as a type's own, in either direction: text is parsed or written, and a
   * timestamp is an instant in UTC.
   *
   * @throws ValueException if it would be altered
   */
  static Object convert(Object value, DataType type) {
    Kind kind = type.kind();
    if (value instanceof String text && kind != Kind.STRING && kind != Kind.OBJECT) {
      return ValueText.parse(type, text);
    } else if (value instanceof Instant instant && kind == Kind.TIMESTAMP) {
      return LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
    } else if (value instanceof LocalDateTime time && kind == Kind.INSTANT) {
      return time.toInstant(ZoneOffset.UTC);
    }
    return Values.fit(type, kind == Kind.STRING ? ValueText.format(value) : value);
  }
}
