package io.millrace.benchmarks;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;

/** Rows as an Avro data file, through that library's generic records. */
record AvroLoop(List<Shape.Kind> kinds) implements BareLoops.Loop {
  @Override
  public void read(Path file, Consumer<String[]> rows) throws IOException {
    try (var records =
        new DataFileReader<GenericRecord>(file.toFile(), new GenericDatumReader<>())) {
      String[] row = new String[kinds.size()];
      for (GenericRecord record = null; records.hasNext(); rows.accept(row)) {
        record = records.next(record);
        for (int column = 0; column < row.length; column++) {
          Object value = record.get(column);
          row[column] = value == null ? "" : text(kinds.get(column), value);
        }
      }
    }
  }

  private static String text(Shape.Kind kind, Object value) {
    if (value instanceof ByteBuffer digits) {
      byte[] unscaled = new byte[digits.remaining()];
      digits.get(unscaled);
      return new BigDecimal(new BigInteger(unscaled), 2).toString();
    }
    return (kind == Shape.Kind.DATE ? LocalDate.ofEpochDay((Integer) value) : value).toString();
  }

  @Override
  public void write(List<String> names, Iterator<List<String>> rows, OutputStream out)
      throws IOException {
    var fields = SchemaBuilder.record("Row").fields();
    for (int column = 0; column < names.size(); column++) {
      fields = fields.name(names.get(column)).type().optional().type(type(kinds.get(column)));
    }
    GenericRecord record = new GenericData.Record(fields.endRecord());
    try (var file = new DataFileWriter<GenericRecord>(new GenericDatumWriter<>())) {
      file.setCodec(CodecFactory.snappyCodec()).create(record.getSchema(), out);
      while (rows.hasNext()) {
        List<String> row = rows.next();
        for (int column = 0; column < row.size(); column++) {
          String text = row.get(column);
          record.put(column, text.isEmpty() ? null : value(kinds.get(column), text));
        }
        file.append(record);
      }
    }
  }

  private static Schema type(Shape.Kind kind) {
    return switch (kind) {
      case NUMBER -> Schema.create(Schema.Type.LONG);
      case MONEY -> LogicalTypes.decimal(10, 2).addToSchema(Schema.create(Schema.Type.BYTES));
      case DATE -> LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
      case TEXT, RUSSIAN, JAPANESE -> Schema.create(Schema.Type.STRING);
    };
  }

  private static Object value(Shape.Kind kind, String text) {
    return switch (kind) {
      case NUMBER -> Long.valueOf(text);
      case MONEY -> ByteBuffer.wrap(new BigDecimal(text).unscaledValue().toByteArray());
      case DATE -> Integer.valueOf((int) LocalDate.parse(text).toEpochDay());
      case TEXT, RUSSIAN, JAPANESE -> text;
    };
  }
}
