package io.millrace.components.formats.parquet;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.components.formats.binary.StoredType;
import io.millrace.components.formats.binary.StoredType.Form;
import io.millrace.components.formats.binary.TimeUnit;
import java.math.BigInteger;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.UUIDType;
import org.jspecify.annotations.Nullable;

/** Parquet's types for Millrace's, and the reverse. */
final class ParquetTypes {
  private static final int INT32_DIGITS = 9;

  private ParquetTypes() {}

  static StoredType stored(SchemaElement leaf) {
    LogicalType logical = leaf.isSetLogicalType() ? leaf.getLogicalType() : new LogicalType();
    if (logical.isSetTIMESTAMP()) {
      TimestampType type = logical.getTIMESTAMP();
      return StoredType.of(
          type.isIsAdjustedToUTC() ? DataType.INSTANT : DataType.TIMESTAMP, unit(type.getUnit()));
    }
    if (logical.isSetTIME()) {
      return StoredType.of(DataType.TIME, unit(logical.getTIME().getUnit()));
    }
    if (logical.isSetDECIMAL()) {
      DecimalType type = logical.getDECIMAL();
      return StoredType.of(DataType.decimal(type.getPrecision(), type.getScale()));
    }
    if (logical.isSetUUID()) {
      return StoredType.of(DataType.UUID);
    }
    ConvertedType converted =
        leaf.isSetConverted_type() ? leaf.getConverted_type() : older(logical);
    if (converted == null) {
      return physical(leaf.getType());
    }
    return switch (converted) {
      case UTF8, ENUM -> StoredType.of(DataType.STRING);
      case JSON -> StoredType.of(DataType.OBJECT, Form.JSON);
      case DECIMAL -> StoredType.of(DataType.decimal(leaf.getPrecision(), leaf.getScale()));
      case DATE -> StoredType.of(DataType.DATE);
      case TIME_MILLIS -> StoredType.of(DataType.TIME, TimeUnit.MILLIS);
      case TIME_MICROS -> StoredType.of(DataType.TIME, TimeUnit.MICROS);
      case TIMESTAMP_MILLIS -> StoredType.of(DataType.INSTANT, TimeUnit.MILLIS);
      case TIMESTAMP_MICROS -> StoredType.of(DataType.INSTANT, TimeUnit.MICROS);
      case INT_8, INT_16, UINT_8 -> StoredType.of(DataType.SHORT);
      case UINT_32 -> StoredType.of(DataType.LONG, Form.UNSIGNED_32);
      case UINT_64 -> StoredType.of(DataType.decimal(20, 0), Form.UNSIGNED_64);
      default -> physical(leaf.getType());
    };
  }

  /** The older annotation, for a writer that gives only the newer. */
  private static @Nullable ConvertedType older(LogicalType logical) {
    if (logical.isSetINTEGER()) {
      IntType type = logical.getINTEGER();
      return ConvertedType.valueOf((type.isIsSigned() ? "INT_" : "UINT_") + type.getBitWidth());
    }
    if (logical.isSetSTRING() || logical.isSetENUM() || logical.isSetJSON()) {
      return logical.isSetJSON() ? ConvertedType.JSON : ConvertedType.UTF8;
    }
    return logical.isSetDATE() ? ConvertedType.DATE : null;
  }

  private static StoredType physical(Type type) {
    return switch (type) {
      case BOOLEAN -> StoredType.of(DataType.BOOLEAN);
      case INT32 -> StoredType.of(DataType.INT);
      case INT64 -> StoredType.of(DataType.LONG);
      case INT96 -> StoredType.of(DataType.TIMESTAMP, Form.INT96);
      case FLOAT -> StoredType.of(DataType.FLOAT);
      case DOUBLE -> StoredType.of(DataType.DOUBLE);
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> StoredType.of(DataType.BYTES);
    };
  }

  private static TimeUnit unit(org.apache.parquet.format.TimeUnit unit) {
    return unit.isSetMILLIS()
        ? TimeUnit.MILLIS
        : unit.isSetMICROS() ? TimeUnit.MICROS : TimeUnit.NANOS;
  }

  static SchemaElement element(Column column, TimeUnit unit) {
    SchemaElement leaf =
        new SchemaElement(column.name())
            .setRepetition_type(
                column.required() ? FieldRepetitionType.REQUIRED : FieldRepetitionType.OPTIONAL);
    return switch (column.type().kind()) {
      case BOOLEAN -> leaf.setType(Type.BOOLEAN);
      case SHORT ->
          leaf.setType(Type.INT32)
              .setConverted_type(ConvertedType.INT_16)
              .setLogicalType(LogicalType.INTEGER(new IntType((byte) Short.SIZE, true)));
      case INT -> leaf.setType(Type.INT32);
      case LONG -> leaf.setType(Type.INT64);
      case FLOAT -> leaf.setType(Type.FLOAT);
      case DOUBLE -> leaf.setType(Type.DOUBLE);
      case DECIMAL -> column.type().size() == 0 ? text(leaf) : decimal(leaf, column.type());
      case DATE ->
          leaf.setType(Type.INT32)
              .setConverted_type(ConvertedType.DATE)
              .setLogicalType(LogicalType.DATE(new DateType()));
      case TIME, TIMESTAMP, INSTANT -> time(leaf, column.type().kind(), unit);
      case UUID ->
          leaf.setType(Type.FIXED_LEN_BYTE_ARRAY)
              .setType_length(2 * Long.BYTES)
              .setLogicalType(LogicalType.UUID(new UUIDType()));
      case BYTES -> leaf.setType(Type.BYTE_ARRAY);
      case DOCUMENT ->
          leaf.setType(Type.BYTE_ARRAY)
              .setConverted_type(ConvertedType.JSON)
              .setLogicalType(LogicalType.JSON(new JsonType()));
      case STRING, OBJECT -> text(leaf);
    };
  }

  private static SchemaElement text(SchemaElement leaf) {
    return leaf.setType(Type.BYTE_ARRAY)
        .setConverted_type(ConvertedType.UTF8)
        .setLogicalType(LogicalType.STRING(new StringType()));
  }

  private static SchemaElement decimal(SchemaElement leaf, DataType type) {
    if (type.storage() == DataType.Storage.LONG) {
      leaf.setType(type.size() <= INT32_DIGITS ? Type.INT32 : Type.INT64);
    } else {
      leaf.setType(Type.FIXED_LEN_BYTE_ARRAY)
          .setType_length(BigInteger.TEN.pow(type.size()).bitLength() / Byte.SIZE + 1);
    }
    return leaf.setConverted_type(ConvertedType.DECIMAL)
        .setPrecision(type.size())
        .setScale(type.scale())
        .setLogicalType(LogicalType.DECIMAL(new DecimalType(type.scale(), type.size())));
  }

  private static SchemaElement time(SchemaElement leaf, Kind kind, TimeUnit unit) {
    var stored =
        switch (unit) {
          case MILLIS -> org.apache.parquet.format.TimeUnit.MILLIS(new MilliSeconds());
          case MICROS -> org.apache.parquet.format.TimeUnit.MICROS(new MicroSeconds());
          case NANOS -> org.apache.parquet.format.TimeUnit.NANOS(new NanoSeconds());
        };
    boolean ofDay = kind == Kind.TIME;
    if (unit != TimeUnit.NANOS) {
      leaf.setConverted_type(ConvertedType.valueOf((ofDay ? "TIME_" : "TIMESTAMP_") + unit));
    }
    return leaf.setType(ofDay && unit == TimeUnit.MILLIS ? Type.INT32 : Type.INT64)
        .setLogicalType(
            ofDay
                ? LogicalType.TIME(new TimeType(false, stored))
                : LogicalType.TIMESTAMP(new TimestampType(kind == Kind.INSTANT, stored)));
  }
}
