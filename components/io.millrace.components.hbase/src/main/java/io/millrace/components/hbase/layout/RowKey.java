package io.millrace.components.hbase.layout;

import static java.util.stream.Collectors.joining;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.support.hbase.HBaseTable;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns that make up the row key, and how they are spelt. Threads may share one. */
public final class RowKey {
  private final Schema schema;
  private final int[] columns;
  private final Codec[] codecs;
  private final KeyJoin join;

  RowKey(Schema schema, int[] columns, LayoutSettings settings, ZoneId zone) {
    this.schema = schema;
    this.columns = columns;
    CellFormat format = Objects.requireNonNullElse(settings.keyFormat(), settings.cells());
    codecs =
        IntStream.of(columns)
            .mapToObj(column -> Codec.of(schema.column(column), format, zone))
            .toArray(Codec[]::new);
    byte separator = (byte) settings.keySeparator().chars().findFirst().orElse(0);
    if (format == CellFormat.BINARY || columns.length < 2) {
      join = new KeyJoin.Binary(Stream.of(codecs).mapToInt(Codec::width).toArray());
    } else if (settings.escapeKey()) {
      join = new KeyJoin.Escaped(separator);
    } else {
      join = new KeyJoin.Plain(separator, columns.length, lastStringOrLast());
    }
  }

  private int lastStringOrLast() {
    for (int index = columns.length - 1; index >= 0; index--) {
      if (schema.column(columns[index]).type().kind() == Kind.STRING) {
        return index;
      }
    }
    return columns.length - 1;
  }

  public boolean isEmpty() {
    return columns.length == 0;
  }

  /**
   * Returns a row's key, with the help of two arrays of the calling thread.
   *
   * @throws ValueException if the row has none that HBase can hold
   */
  public byte[] encode(Batch batch, int row, ByteSink part, ByteSink key) {
    key.clear();
    for (int index = 0; index < columns.length; index++) {
      Vector values = batch.column(columns[index]);
      try {
        if (values.isNull(row)) {
          throw new ValueException(ValueException.REQUIRED, "a part of the row key cannot be null");
        }
        part.clear();
        codecs[index].write(values, row, part);
        join.append(index, part, key);
      } catch (ValueException e) {
        throw e.in(schema.column(columns[index]));
      }
    }
    if (key.size() == 0 || key.size() > HBaseTable.LONGEST_KEY) {
      throw new ValueException(
          ValueException.DOES_NOT_FIT,
          "the row key has "
              + key.size()
              + " bytes, and HBase takes 1 to "
              + HBaseTable.LONGEST_KEY);
    }
    return key.copy();
  }

  /**
   * Puts a key's parts among a row's values.
   *
   * @throws ValueException if it is not made of these columns
   */
  public void decode(byte[] key, @Nullable Object[] values) {
    List<byte[]> parts = join.split(key);
    if (parts == null || parts.size() != columns.length) {
      throw new ValueException(
          ValueException.INVALID,
          "the row key is not made of "
              + IntStream.of(columns).mapToObj(c -> schema.column(c).name()).collect(joining(", "))
              + "; check keyFormat, keySeparator and escapeKey");
    }
    for (int index = 0; index < columns.length; index++) {
      byte[] part = parts.get(index);
      try {
        values[columns[index]] = codecs[index].read(part, 0, part.length);
      } catch (ValueException e) {
        throw e.in(schema.column(columns[index]));
      }
    }
  }
}
