package io.millrace.components.formats.avro;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.components.formats.binary.StoredType;
import io.millrace.components.formats.binary.TimeUnit;
import io.millrace.support.text.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Avro's types for Millrace's, and the reverse. */
final class AvroTypes {
  private AvroTypes() {}

  /** The one type that a field has when it is not null; a union of several is returned as it is. */
  static Schema withoutNull(Schema type) {
    if (type.isUnion()) {
      List<Schema> others =
          type.getTypes().stream().filter(each -> each.getType() != Schema.Type.NULL).toList();
      return others.size() == 1 ? others.get(0) : type;
    }
    return type;
  }

  static StoredType stored(Schema type) {
    LogicalType logical = type.getLogicalType();
    if (logical instanceof LogicalTypes.Decimal decimal) {
      return StoredType.of(DataType.decimal(decimal.getPrecision(), decimal.getScale()));
    }
    String name = logical == null ? "" : logical.getName();
    if (name.matches("(time|timestamp|local-timestamp)-(millis|micros|nanos)")) {
      DataType time = name.startsWith("time-") ? DataType.TIME : DataType.INSTANT;
      return StoredType.of(
          name.startsWith("local") ? DataType.TIMESTAMP : time,
          TimeUnit.valueOf(name.substring(name.lastIndexOf('-') + 1).toUpperCase(Locale.ROOT)));
    }
    if (name.equals("date") || (name.equals("uuid") && type.getType() == Schema.Type.FIXED)) {
      return StoredType.of(name.equals("date") ? DataType.DATE : DataType.UUID);
    }
    return StoredType.of(
        switch (type.getType()) {
          case BOOLEAN -> DataType.BOOLEAN;
          case INT -> DataType.INT;
          case LONG -> DataType.LONG;
          case FLOAT -> DataType.FLOAT;
          case DOUBLE -> DataType.DOUBLE;
          case STRING, ENUM -> DataType.STRING;
          case BYTES, FIXED -> DataType.BYTES;
          case RECORD, MAP -> DataType.DOCUMENT;
          case ARRAY, UNION, NULL -> DataType.OBJECT;
        });
  }

  static Column column(Schema.Field field) {
    Schema type = withoutNull(field.schema());
    boolean uuid = "uuid".equals(type.getProp(LogicalType.LOGICAL_TYPE_PROP));
    Column column = Column.of(field.name(), uuid ? DataType.UUID : stored(type).type());
    return field.schema().isNullable() ? column : column.asRequired();
  }

  /** A field's declaration, as JSON values. */
  static Map<String, @Nullable Object> field(Column column, TimeUnit unit) {
    Map<String, @Nullable Object> field = new LinkedHashMap<>();
    Object type = type(column.type(), unit);
    field.put("name", column.name());
    field.put("type", column.required() ? type : List.of("null", type));
    if (!column.required()) {
      field.put("default", null);
    }
    return field;
  }

  private static Object type(DataType type, TimeUnit unit) {
    return switch (type.kind()) {
      case BOOLEAN, INT, LONG, FLOAT, DOUBLE, BYTES -> type.kind().toString();
      case SHORT -> "int";
      case DECIMAL -> type.size() == 0 ? "string" : decimal(type);
      case DATE -> logical("int", "date");
      case TIME ->
          // Avro has no time of day in nanoseconds.
          unit == TimeUnit.NANOS
              ? "string"
              : logical(unit == TimeUnit.MILLIS ? "int" : "long", "time-" + Names.of(unit));
      case TIMESTAMP -> logical("long", "local-timestamp-" + Names.of(unit));
      case INSTANT -> logical("long", "timestamp-" + Names.of(unit));
      case UUID -> logical("string", "uuid");
      case STRING, DOCUMENT, OBJECT -> "string";
    };
  }

  private static Map<String, Object> decimal(DataType type) {
    Map<String, Object> decimal = logical("bytes", "decimal");
    decimal.put("precision", type.size());
    decimal.put("scale", type.scale());
    return decimal;
  }

  private static Map<String, Object> logical(String type, String name) {
    Map<String, Object> declared = new LinkedHashMap<>();
    declared.put("type", type);
    declared.put("logicalType", name);
    return declared;
  }
}
