package io.millrace.components.formats.avro;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Rejects;
import io.millrace.api.Sink;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.Kind;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import io.millrace.components.formats.binary.Codec;
import io.millrace.components.formats.binary.Conversion;
import io.millrace.components.formats.binary.TimeUnit;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.storage.OutputFile;
import io.millrace.support.text.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/** Writes one Avro data file. Each batch is encoded and compressed on the thread that has it. */
final class AvroWriter implements Sink.Writer<AvroWriter.Block> {
  /** Smaller batches are gathered into one block. */
  private static final int FEWEST_BYTES = 32 << 10;

  private final FileOutputAvro.Settings settings;
  private final Schema schema;
  private final OutputFile file;
  private final Codec codec;
  private final byte[] marker = new byte[DataFileConstants.SYNC_SIZE];
  private final TextBuffer gathered = new TextBuffer();
  private int gatheredRows;
  private @Nullable BinaryEncoder out;

  /** Encoded records, which are compressed unless they are few. */
  record Block(int rows, byte[] bytes, boolean compressed) {}

  private interface FieldEncoder {
    void write(int row, BinaryEncoder out) throws IOException;
  }

  AvroWriter(FileOutputAvro.Settings settings, Schema schema, OutputFile file) {
    this.settings = settings;
    this.schema = schema;
    this.file = file;
    codec = Codec.valueOf(settings.compression().name());
    ThreadLocalRandom.current().nextBytes(marker);
  }

  @Override
  public void begin() throws IOException {
    Map<String, Object> record = new LinkedHashMap<>();
    record.put("type", "record");
    record.put("name", settings.recordName());
    record.put(
        "fields",
        schema.columns().stream().map(each -> AvroTypes.field(each, settings.timeUnit())).toList());
    out = EncoderFactory.get().binaryEncoder(file.begin(false), null);
    out.writeFixed(DataFileConstants.MAGIC);
    out.setItemCount(2);
    out.writeString(DataFileConstants.SCHEMA);
    out.writeString(Json.format(record));
    out.writeString(DataFileConstants.CODEC);
    out.writeString(
        switch (settings.compression()) {
          case SNAPPY -> DataFileConstants.SNAPPY_CODEC;
          case ZSTD -> DataFileConstants.ZSTANDARD_CODEC;
          case DEFLATE -> DataFileConstants.DEFLATE_CODEC;
          case NONE -> DataFileConstants.NULL_CODEC;
        });
    out.writeMapEnd();
    out.writeFixed(marker);
  }

  @Override
  public Block encode(Batch batch, Rejects rejects) throws IOException {
    Batch good = settings.timeUnit().screen(batch, rejects);
    FieldEncoder[] fields = new FieldEncoder[schema.size()];
    for (int index = 0; index < fields.length; index++) {
      fields[index] = encoder(good.column(index));
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    BinaryEncoder encoder = EncoderFactory.get().binaryEncoder(bytes, null);
    for (int row = 0; row < good.size(); row++) {
      for (int index = 0; index < fields.length; index++) {
        boolean present = !good.column(index).isNull(row);
        if (!schema.column(index).required()) {
          encoder.writeIndex(present ? 1 : 0);
        }
        if (present) {
          fields[index].write(row, encoder);
        }
      }
    }
    encoder.flush();
    boolean large = bytes.size() >= FEWEST_BYTES;
    byte[] plain = bytes.toByteArray();
    return new Block(good.size(), large ? compress(plain, plain.length) : plain, large);
  }

  private FieldEncoder encoder(Vector values) {
    Kind kind = values.type().kind();
    TimeUnit unit = settings.timeUnit();
    if (kind == Kind.DECIMAL && values.type().size() > 0) {
      return (row, to) ->
          to.writeBytes(
              ((BigDecimal) requireNonNull(values.get(row))).unscaledValue().toByteArray());
    }
    if (kind == Kind.TIMESTAMP
        || kind == Kind.INSTANT
        || (kind == Kind.TIME && unit != TimeUnit.NANOS)) {
      return (row, to) -> to.writeLong(unit.count(values, row));
    }
    if (values instanceof LongVector longs && kind != Kind.TIME) {
      return switch (kind) {
        case BOOLEAN -> (row, to) -> to.writeBoolean(longs.values()[row] != 0);
        case FLOAT -> (row, to) -> to.writeFloat((float) longs.getDouble(row));
        case DOUBLE -> (row, to) -> to.writeDouble(longs.getDouble(row));
        default -> (row, to) -> to.writeLong(longs.values()[row]);
      };
    }
    BytesVector bytes = Conversion.asBytes(values);
    return (row, to) -> to.writeBytes(bytes.data(), bytes.starts()[row], bytes.lengths()[row]);
  }

  private byte[] compress(byte[] plain, int length) throws IOException {
    byte[] packed = codec.compress(plain, length);
    return codec != Codec.SNAPPY
        ? packed
        : ByteBuffer.allocate(packed.length + Integer.BYTES)
            .put(packed)
            .putInt(Codec.checksum(plain, length))
            .array();
  }

  @Override
  public void write(Block block, Rejects rejects) throws IOException {
    if (block.compressed) {
      putGathered();
      put(block.rows, block.bytes);
    } else {
      gathered.append(block.bytes);
      gatheredRows += block.rows;
      if (gathered.size() >= FEWEST_BYTES) {
        putGathered();
      }
    }
  }

  private void putGathered() throws IOException {
    if (gatheredRows > 0) {
      put(gatheredRows, compress(gathered.array(), gathered.size()));
      gathered.setSize(0);
      gatheredRows = 0;
    }
  }

  private void put(int rows, byte[] stored) throws IOException {
    requireNonNull(out).writeLong(rows);
    out.writeBytes(stored);
    out.writeFixed(marker);
  }

  @Override
  public void end(Rejects rejects) throws IOException {
    putGathered();
    requireNonNull(out).flush();
  }
}
