package io.millrace.components.formats.parquet;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.BytesVector;
import io.millrace.api.data.Kind;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.PairVector;
import io.millrace.api.data.Vector;
import io.millrace.components.formats.binary.Codec;
import io.millrace.components.formats.binary.Conversion;
import io.millrace.components.formats.binary.TimeUnit;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.value.Words;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/** Makes one column's page of a batch. Threads share it. */
final class PageEncoder {
  private final SchemaElement element;
  private final TimeUnit unit;
  private final Codec codec;

  /**
   * A page as far as it can be made without the rest of its row group, and the range of its
   * integers.
   */
  record Draft(Content content, int nulls, long least, long most) {}

  sealed interface Content permits Stored, Indexed {}

  /** Values that repeat: each present row's index among the distinct ones. */
  record Indexed(TextBuffer levels, int rows, Distinct distinct, int[] indexes)
      implements Content {}

  /** A page as the file has it. */
  record Stored(byte[] header, byte[] body, int plainSize) implements Content {}

  PageEncoder(SchemaElement element, TimeUnit unit, Codec codec) {
    this.element = element;
    this.unit = unit;
    this.codec = codec;
  }

  SchemaElement element() {
    return element;
  }

  Distinct newDictionary() {
    return new Distinct(element.getType() == Type.BYTE_ARRAY ? 0 : numberWidth());
  }

  private int numberWidth() {
    return element.getType() == Type.INT32 || element.getType() == Type.FLOAT ? 4 : 8;
  }

  Draft encode(Vector column) throws IOException {
    TextBuffer out = new TextBuffer();
    Vector values = writeLevels(column, out);
    long least = Long.MAX_VALUE;
    long most = Long.MIN_VALUE;
    Distinct distinct = newDictionary();
    int[] indexes = null;
    if (element.getType() == Type.BYTE_ARRAY) {
      BytesVector bytes = Conversion.asBytes(values);
      indexes = distinct.indexIfRepetitive(bytes);
      if (indexes == null) {
        writeBytes(bytes, out);
      }
    } else if (element.getType() == Type.FIXED_LEN_BYTE_ARRAY) {
      writeFixed(values, out);
    } else {
      long[] numbers = numbers(values);
      for (int row = 0; row < values.size(); row++) {
        least = Math.min(least, numbers[row]);
        most = Math.max(most, numbers[row]);
      }
      if (element.getType() != Type.BOOLEAN) {
        indexes = distinct.indexIfRepetitive(numbers, values.size());
      }
      if (indexes == null) {
        writeNumbers(numbers, values.size(), out);
      }
    }
    Content content =
        indexes == null
            ? dataPage(out, column.size(), Encoding.PLAIN)
            : new Indexed(out, column.size(), distinct, indexes);
    return new Draft(content, column.size() - values.size(), least, most);
  }

  /** Writes which rows are null, and returns the others. */
  private Vector writeLevels(Vector column, TextBuffer out) {
    if (element.getRepetition_type() == FieldRepetitionType.REQUIRED) {
      return column;
    }
    out.setSize(Integer.BYTES);
    Vector present = column;
    if (column.nulls() == null) {
      Runs.writeRepeated(1, column.size(), 1, out);
    } else {
      int[] levels = new int[column.size()];
      int[] rows = new int[column.size()];
      int count = 0;
      for (int row = 0; row < levels.length; row++) {
        levels[row] = column.isNull(row) ? 0 : 1;
        rows[count] = row;
        count += levels[row];
      }
      Runs.write(levels, levels.length, 1, out);
      present = column.select(rows, count);
    }
    ByteBuffer.wrap(out.array()).order(ByteOrder.LITTLE_ENDIAN).putInt(out.size() - Integer.BYTES);
    return present;
  }

  private long[] numbers(Vector values) {
    Kind kind = values.type().kind();
    if (kind != Kind.FLOAT && (kind == Kind.DATE || !kind.isTemporal())) {
      return ((LongVector) values).values();
    }
    long[] numbers = new long[values.size()];
    for (int row = 0; row < numbers.length; row++) {
      numbers[row] =
          kind == Kind.FLOAT
              ? Float.floatToIntBits((float) ((LongVector) values).getDouble(row))
              : unit.count(values, row);
    }
    return numbers;
  }

  private void writeNumbers(long[] numbers, int count, TextBuffer out) {
    int at = out.size();
    if (element.getType() == Type.BOOLEAN) {
      int length = (count + 7) / Byte.SIZE;
      byte[] data = out.reserve(length);
      Arrays.fill(data, at, at + length, (byte) 0);
      for (int row = 0; row < count; row++) {
        data[at + (row >>> 3)] |= (byte) (numbers[row] << (row & 7));
      }
      out.setSize(at + length);
      return;
    }
    int width = numberWidth();
    byte[] data = out.reserve(count * width);
    for (int row = 0; row < count; row++) {
      Words.set(data, at + row * width, numbers[row]);
    }
    out.setSize(at + count * width);
  }

  private static void writeBytes(BytesVector values, TextBuffer out) {
    int count = values.size();
    byte[] data = out.reserve(Math.toIntExact(values.valueBytes(0, count) + 4L * count));
    int at = out.size();
    for (int row = 0; row < count; row++) {
      int length = values.lengths()[row];
      Words.set(data, at, length);
      System.arraycopy(values.data(), values.starts()[row], data, at + Integer.BYTES, length);
      at += Integer.BYTES + length;
    }
    out.setSize(at);
  }

  private void writeFixed(Vector values, TextBuffer out) {
    int width = element.getType_length();
    ByteBuffer data = ByteBuffer.wrap(out.reserve(values.size() * width)).position(out.size());
    for (int row = 0; row < values.size(); row++) {
      if (values instanceof PairVector uuids) {
        data.putLong(uuids.highs()[row]).putLong(uuids.lows()[row]);
      } else {
        byte[] digits =
            ((BigDecimal) requireNonNull(values.get(row))).unscaledValue().toByteArray();
        for (int sign = digits.length; sign < width; sign++) {
          data.put((byte) (digits[0] >> 7));
        }
        data.put(digits);
      }
    }
    out.setSize(data.position());
  }

  Stored dataPage(TextBuffer content, int rows, Encoding encoding) throws IOException {
    return store(
        content,
        new PageHeader()
            .setType(PageType.DATA_PAGE)
            .setData_page_header(new DataPageHeader(rows, encoding, Encoding.RLE, Encoding.RLE)));
  }

  Stored dictionaryPage(Distinct entries) throws IOException {
    return store(
        entries.plain(),
        new PageHeader()
            .setType(PageType.DICTIONARY_PAGE)
            .setDictionary_page_header(
                new DictionaryPageHeader(entries.size(), Encoding.PLAIN_DICTIONARY)));
  }

  private Stored store(TextBuffer content, PageHeader header) throws IOException {
    byte[] body = codec.compress(content.array(), content.size());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Util.writePageHeader(
        header
            .setUncompressed_page_size(content.size())
            .setCompressed_page_size(body.length)
            .setCrc(Codec.checksum(body, body.length)),
        bytes);
    return new Stored(bytes.toByteArray(), body, content.size());
  }
}
