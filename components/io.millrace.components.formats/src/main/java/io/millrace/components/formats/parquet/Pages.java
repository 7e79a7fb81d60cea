package io.millrace.components.formats.parquet;

import io.millrace.api.JobException;
import io.millrace.components.formats.binary.Codec;
import java.io.IOException;
import java.io.InputStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** The pages of one column chunk, checked and decompressed one at a time. */
final class Pages extends InputStream {
  /** Decoders read whole words, so they touch a few bytes past a page's end. */
  private static final int PADDING = 2 * Long.BYTES;

  private final ParquetFile file;
  private final Codec codec;
  private final byte[] buffer;
  private final long end;
  private long position;
  private int at;
  private int filled;

  /** A page's header, and its levels and values in the first {@code size} bytes. */
  record Page(PageHeader header, byte[] data, int size) {}

  Pages(ParquetFile file, ColumnChunk chunk, int readAhead) {
    this.file = file;
    if (chunk.isSetCrypto_metadata() || chunk.isSetFile_path()) {
      throw file.unsupported("a column that is encrypted or kept in another file");
    }
    ColumnMetaData column = chunk.getMeta_data();
    codec =
        switch (column.getCodec()) {
          case UNCOMPRESSED -> Codec.NONE;
          case SNAPPY -> Codec.SNAPPY;
          case GZIP -> Codec.GZIP;
          case ZSTD -> Codec.ZSTD;
          case LZ4_RAW -> Codec.LZ4;
          default -> throw file.unsupported(column.getCodec() + " compression");
        };
    long dictionary = column.getDictionary_page_offset();
    long data = column.getData_page_offset();
    position = dictionary > 0 && (dictionary < data || data == 0) ? dictionary : data;
    end = position + column.getTotal_compressed_size();
    buffer = new byte[(int) Math.min(readAhead, end - position)];
  }

  JobException unsupported(String what) {
    return file.unsupported(what);
  }

  boolean hasNext() {
    return at < filled || position < end;
  }

  Page next() throws IOException {
    PageHeader header;
    try {
      header = Util.readPageHeader(this);
    } catch (IOException e) {
      throw new IOException("a page's header cannot be read", e);
    }
    int stored = header.getCompressed_page_size();
    int size = header.getUncompressed_page_size();
    file.checkSize("a page", Math.max(stored, size));
    byte[] packed = new byte[stored + PADDING];
    int buffered = Math.min(stored, filled - at);
    System.arraycopy(buffer, at, packed, 0, buffered);
    at += buffered;
    file.read(position, packed, buffered, stored - buffered);
    position += stored - buffered;
    if (header.isSetCrc() && header.getCrc() != Codec.checksum(packed, stored)) {
      throw new IOException("a page does not match its checksum");
    }
    DataPageHeaderV2 second = header.getData_page_header_v2();
    int levels =
        second == null
            ? 0
            : second.getRepetition_levels_byte_length() + second.getDefinition_levels_byte_length();
    if (codec == Codec.NONE || (second != null && !second.isIs_compressed())) {
      return new Page(header, packed, stored);
    }
    if (size == levels) {
      return new Page(header, packed, size);
    }
    byte[] data = new byte[size + PADDING];
    System.arraycopy(packed, 0, data, 0, levels);
    codec.decompress(packed, levels, stored - levels, data, levels, size - levels);
    return new Page(header, data, size);
  }

  @Override
  public int read() throws IOException {
    return fill() ? buffer[at++] & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int start, int length) throws IOException {
    if (!fill()) {
      return -1;
    }
    int count = Math.min(length, filled - at);
    System.arraycopy(buffer, at, into, start, count);
    at += count;
    return count;
  }

  private boolean fill() throws IOException {
    if (at == filled && position < end) {
      at = 0;
      filled = (int) Math.min(buffer.length, end - position);
      file.read(position, buffer, 0, filled);
      position += filled;
    }
    return at < filled;
  }
}
