package io.millrace.components.formats.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.JobException;
import io.millrace.api.data.Schema;
import io.millrace.components.formats.binary.Codec;
import io.millrace.components.formats.binary.StoredCalendar;
import io.millrace.components.formats.binary.TypedFile;
import io.millrace.support.storage.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.NameValidator;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * An open Avro data file. Its blocks are handed out as they are stored, so that the threads which
 * decode them decompress them too; Avro's own reader does that on one thread.
 */
final class AvroFile implements TypedFile {
  private final InputFile file;
  private final InputStream in;
  private final BinaryDecoder decoder;
  private final int mostBytes;
  private final byte[] marker = new byte[DataFileConstants.SYNC_SIZE];
  private final List<org.apache.avro.Schema.Field> fields;
  private final Codec codec;
  private final Schema schema;
  private final RecordDecoder.Types types;

  private AvroFile(InputFile file, InputStream in, int mostBytes) throws IOException {
    this.file = file;
    this.in = in;
    this.mostBytes = mostBytes;
    if (!Arrays.equals(in.readNBytes(DataFileConstants.MAGIC.length), DataFileConstants.MAGIC)) {
      throw new JobException(file.name() + " is not an Avro data file");
    }
    decoder = DecoderFactory.get().binaryDecoder(in, null);
    Map<String, String> header = new HashMap<>();
    for (long count = decoder.readMapStart(); count > 0; count = decoder.mapNext()) {
      for (long index = 0; index < count; index++) {
        header.put(new String(bytes("a header"), UTF_8), new String(bytes("a header"), UTF_8));
      }
    }
    decoder.readFixed(marker);
    types = new RecordDecoder.Types(StoredCalendar.of(header));
    codec = codec(header.getOrDefault(DataFileConstants.CODEC, DataFileConstants.NULL_CODEC));
    var record =
        new org.apache.avro.Schema.Parser(NameValidator.NO_VALIDATION)
            .setValidateDefaults(false)
            .parse(header.get(DataFileConstants.SCHEMA));
    fields =
        record.getType() == org.apache.avro.Schema.Type.RECORD
            ? record.getFields()
            : List.of(new org.apache.avro.Schema.Field("value", record));
    schema = new Schema(fields.stream().map(AvroTypes::column).toList());
  }

  static TypedFile open(InputFile file, int mostBytes) throws IOException {
    InputStream in = file.open();
    try {
      return new AvroFile(file, in, mostBytes);
    } catch (IOException | RuntimeException e) {
      in.close();
      throw e;
    }
  }

  private Codec codec(String name) {
    return switch (name) {
      case DataFileConstants.NULL_CODEC -> Codec.NONE;
      case DataFileConstants.DEFLATE_CODEC -> Codec.DEFLATE;
      case DataFileConstants.SNAPPY_CODEC -> Codec.SNAPPY;
      case DataFileConstants.ZSTANDARD_CODEC -> Codec.ZSTD;
      case DataFileConstants.BZIP2_CODEC -> Codec.BZIP2;
      default ->
          throw new JobException(
              file.name() + " has " + name + " compression, which cannot be read");
    };
  }

  private byte[] bytes(String what) throws IOException {
    long length = decoder.readLong();
    if (length > mostBytes) {
      throw TypedFile.tooLarge(file.name(), what, mostBytes);
    }
    byte[] bytes = new byte[Math.toIntExact(length)];
    decoder.readFixed(bytes);
    return bytes;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public @Nullable Block next(int[] columns) throws IOException {
    if (decoder.isEnd()) {
      return null;
    }
    long rows = decoder.readLong();
    byte[] stored = bytes("a block");
    byte[] found = new byte[marker.length];
    decoder.readFixed(found);
    if (rows < 0 || !Arrays.equals(found, marker)) {
      throw new IOException("a block does not end where it should");
    }
    return new Block() {
      private @Nullable RecordDecoder records;
      private long left = rows;

      @Override
      public long rows() {
        return rows;
      }

      @Override
      public Piece read(int mostRows) throws IOException {
        if (records == null) {
          records = new RecordDecoder(decompress(stored), types, file.name(), mostBytes);
        }
        Piece piece = records.read(fields, columns, mostRows);
        left -= piece.rows();
        if (left == 0 && !records.isEnd()) {
          throw new IOException("a block holds more than its records");
        }
        return piece;
      }
    };
  }

  private byte[] decompress(byte[] stored) throws IOException {
    if (codec == Codec.NONE) {
      return stored;
    }
    int length = stored.length - (codec == Codec.SNAPPY ? Integer.BYTES : 0);
    byte[] plain = codec.decompress(stored, length, mostBytes);
    if (plain == null) {
      throw TypedFile.tooLarge(file.name(), "a block", mostBytes);
    }
    if (codec == Codec.SNAPPY
        && ByteBuffer.wrap(stored).getInt(length) != Codec.checksum(plain, plain.length)) {
      throw new IOException("a block does not match its checksum");
    }
    return plain;
  }

  @Override
  public double share() {
    return file.share(0);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
