package io.millrace.components.formats.parquet;

import io.millrace.api.data.BytesVector;
import io.millrace.api.data.DataType;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import io.millrace.support.delimited.value.Words;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;

/**
 * The values of one page that are not null: numbers as longs, and all else as bytes. The two usual
 * encodings are decoded a batch at a time, and the others by parquet-java's readers.
 */
abstract class PageValues {
  private static final int INT96_BYTES = 12;

  /** Returns a {@link LongVector} or {@link BytesVector} of the next values. */
  abstract Vector read(int count) throws IOException;

  static PageValues plain(SchemaElement leaf, Pages.Page page, int start) {
    return new Plain(leaf, page, start);
  }

  static PageValues indexed(Vector dictionary, Pages.Page page, int start) {
    Runs indexes = new Runs(page.data(), start + 1, page.size(), page.data()[start]);
    return new PageValues() {
      @Override
      Vector read(int count) throws IOException {
        int[] rows = indexes.read(count);
        if (dictionary instanceof LongVector longs) {
          long[] entries = longs.values();
          long[] values = new long[count];
          for (int row = 0; row < count; row++) {
            values[row] = entries[rows[row]];
          }
          return longs(values);
        }
        return dictionary.select(rows, count);
      }
    };
  }

  static PageValues other(
      SchemaElement leaf, Encoding encoding, Pages.Page page, int start, int entries)
      throws IOException {
    return new Library(leaf, encoding, page, start, entries);
  }

  private static Vector longs(long[] values) {
    return new LongVector(DataType.LONG, values.length, null, values);
  }

  private static final class Plain extends PageValues {
    private final Type type;
    private final int fixedLength;
    private final byte[] data;
    private final int end;
    private int at;
    private int bitsRead;

    Plain(SchemaElement leaf, Pages.Page page, int start) {
      type = leaf.getType();
      fixedLength = type == Type.INT96 ? INT96_BYTES : leaf.getType_length();
      data = page.data();
      end = page.size();
      at = start;
    }

    @Override
    Vector read(int count) throws IOException {
      Vector values =
          switch (type) {
            case BOOLEAN -> bits(count);
            case INT32 -> longs(ints(count));
            case FLOAT -> floats(count);
            case INT64, DOUBLE -> words(count);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY, INT96 -> slices(count);
          };
      if (at + (bitsRead + 7) / Byte.SIZE > end) {
        throw new IOException("a page has fewer values than it states");
      }
      return values;
    }

    private Vector bits(int count) {
      long[] values = new long[count];
      for (int row = 0; row < count; row++, bitsRead++) {
        values[row] = (data[at + (bitsRead >>> 3)] >>> (bitsRead & 7)) & 1L;
      }
      return longs(values);
    }

    private long[] ints(int count) {
      long[] values = new long[count];
      for (int row = 0; row < count; row++) {
        values[row] = (int) Words.get(data, at + row * Integer.BYTES);
      }
      at += count * Integer.BYTES;
      return values;
    }

    private Vector floats(int count) {
      long[] values = ints(count);
      for (int row = 0; row < count; row++) {
        values[row] = Double.doubleToLongBits(Float.intBitsToFloat((int) values[row]));
      }
      return longs(values);
    }

    private Vector words(int count) {
      long[] values = new long[count];
      ByteBuffer.wrap(data, at, end - at).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().get(values);
      at += count * Long.BYTES;
      return longs(values);
    }

    private Vector slices(int count) {
      int[] starts = new int[count];
      int[] lengths = new int[count];
      boolean prefixed = type == Type.BYTE_ARRAY;
      int next = at;
      for (int row = 0; row < count; row++) {
        int length = prefixed ? (int) Words.get(data, next) : fixedLength;
        next += prefixed ? Integer.BYTES : 0;
        starts[row] = Objects.checkFromIndexSize(next, length, end);
        lengths[row] = length;
        next += length;
      }
      at = next;
      return new BytesVector(DataType.BYTES, count, null, data, starts, lengths);
    }
  }

  private static final class Library extends PageValues {
    private final Type type;
    private final ValuesReader reader;

    Library(SchemaElement leaf, Encoding encoding, Pages.Page page, int start, int entries)
        throws IOException {
      type = leaf.getType();
      PrimitiveType primitive =
          new PrimitiveType(
              org.apache.parquet.schema.Type.Repetition.OPTIONAL,
              PrimitiveType.PrimitiveTypeName.valueOf(
                  type == Type.BYTE_ARRAY ? "BINARY" : type.name()),
              leaf.getType_length(),
              leaf.getName());
      reader =
          org.apache.parquet.column.Encoding.valueOf(encoding.name())
              .getValuesReader(
                  new ColumnDescriptor(new String[] {leaf.getName()}, primitive, 0, 1),
                  ValuesType.VALUES);
      reader.initFromPage(
          entries,
          ByteBufferInputStream.wrap(
              ByteBuffer.wrap(page.data(), start, page.size() - start).slice()));
    }

    @Override
    Vector read(int count) {
      if (type == Type.BYTE_ARRAY || type == Type.FIXED_LEN_BYTE_ARRAY) {
        var values = (VectorBuilder.OfBytes) VectorBuilder.of(DataType.BYTES, count);
        for (int row = 0; row < count; row++) {
          Binary value = reader.readBytes();
          values.addStored(value.getBytesUnsafe(), 0, value.length());
        }
        return values.build();
      }
      long[] values = new long[count];
      for (int row = 0; row < count; row++) {
        values[row] =
            switch (type) {
              case BOOLEAN -> reader.readBoolean() ? 1 : 0;
              case INT32 -> reader.readInteger();
              case FLOAT -> Double.doubleToLongBits(reader.readFloat());
              case DOUBLE -> Double.doubleToLongBits(reader.readDouble());
              default -> reader.readLong();
            };
      }
      return longs(values);
    }
  }
}
