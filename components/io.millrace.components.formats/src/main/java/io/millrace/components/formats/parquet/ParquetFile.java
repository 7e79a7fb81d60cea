package io.millrace.components.formats.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import io.millrace.components.formats.binary.StoredCalendar;
import io.millrace.components.formats.binary.TypedFile;
import io.millrace.support.storage.InputFile;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** An open Parquet file, whose blocks are its row groups. */
final class ParquetFile implements TypedFile {
  static final String MAGIC = "PAR1";
  private static final int TAIL = 8;

  /** What the columns of one row group read ahead together. */
  private static final int READ_AHEAD = 8 << 20;

  private final String name;
  private final SeekableByteChannel channel;
  private final int mostBytes;
  private final List<RowGroup> groups;
  private final List<Field> fields;
  private final Schema schema;
  private final StoredCalendar calendar;
  private int started;

  private ParquetFile(String name, SeekableByteChannel channel, int mostBytes) throws IOException {
    this.name = name;
    this.channel = channel;
    this.mostBytes = mostBytes;
    FileMetaData footer = footer();
    groups = footer.getRow_groups();
    Map<String, String> metadata = new HashMap<>();
    if (footer.isSetKey_value_metadata()) {
      footer
          .getKey_value_metadata()
          .forEach(pair -> metadata.put(pair.getKey(), requireNonNullElse(pair.getValue(), "")));
    }
    calendar = StoredCalendar.of(metadata);
    fields = Field.topLevel(footer.getSchema());
    List<Column> columns = new ArrayList<>();
    for (Field field : fields) {
      Column column = Column.of(field.name(), field.columnType());
      columns.add(field.definition() == 0 ? column.asRequired() : column);
    }
    schema = new Schema(columns);
  }

  static TypedFile open(InputFile file, int mostBytes) throws IOException {
    SeekableByteChannel channel = file.channel();
    try {
      return new ParquetFile(file.name(), channel, mostBytes);
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  private FileMetaData footer() throws IOException {
    long size = channel.size();
    String first = size < MAGIC.length() ? "" : new String(read(0, MAGIC.length()), US_ASCII);
    if (first.equals("PARE")) {
      throw new JobException(name + " is encrypted Parquet, which cannot be read");
    }
    if (!first.equals(MAGIC)) {
      throw new JobException(name + (size == 0 ? " is empty, and" : "") + " is not a Parquet file");
    }
    byte[] tail = read(size - TAIL, TAIL);
    int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
    if (!new String(tail, US_ASCII).endsWith(MAGIC) || length < 0 || length > size - TAIL) {
      throw new IOException("its footer is missing");
    }
    checkSize("a footer", length);
    try {
      return Util.readFileMetaData(new ByteArrayInputStream(read(size - TAIL - length, length)));
    } catch (IOException e) {
      throw new IOException("its footer cannot be read", e);
    }
  }

  private byte[] read(long position, int length) throws IOException {
    byte[] bytes = new byte[length];
    read(position, bytes, 0, length);
    return bytes;
  }

  synchronized void read(long position, byte[] into, int start, int length) throws IOException {
    ByteBuffer buffer = ByteBuffer.wrap(into, start, length);
    channel.position(position);
    while (buffer.hasRemaining()) {
      if (channel.read(buffer) < 0) {
        throw new EOFException();
      }
    }
  }

  void checkSize(String what, long bytes) {
    if (bytes > mostBytes) {
      throw TypedFile.tooLarge(name, what, mostBytes);
    }
  }

  JobException unsupported(String what) {
    return new JobException(name + " has " + what + ", which cannot be read");
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public @Nullable Block next(int[] columns) {
    return started == groups.size() ? null : new Group(groups.get(started++), columns);
  }

  @Override
  public int separateBlocks() {
    return groups.size();
  }

  @Override
  public double share() {
    return (double) started / groups.size();
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private final class Group implements Block {
    private final RowGroup group;
    private final List<ColumnReader> readers = new ArrayList<>();

    Group(RowGroup group, int[] columns) {
      this.group = group;
      int readAhead = Math.max(1 << 12, Math.min(1 << 17, READ_AHEAD / group.getColumnsSize()));
      Function<Field, LeafReader> leaves =
          leaf ->
              new LeafReader(
                  leaf,
                  calendar,
                  new Pages(ParquetFile.this, group.getColumns().get(leaf.firstLeaf()), readAhead));
      for (int column : columns) {
        Field field = fields.get(column);
        readers.add(
            field.isFlat()
                ? leaves.apply(field)
                : new NestedReader(field, leaves, ParquetFile.this));
      }
    }

    @Override
    public long rows() {
      return group.getNum_rows();
    }

    @Override
    public Piece read(int mostRows) throws IOException {
      int rows = mostRows;
      for (ColumnReader reader : readers) {
        rows = reader.prepare(rows);
      }
      Vector[] columns = new Vector[readers.size()];
      for (int index = 0; index < columns.length; index++) {
        columns[index] = readers.get(index).read(rows);
      }
      return new Piece(rows, columns);
    }
  }
}
