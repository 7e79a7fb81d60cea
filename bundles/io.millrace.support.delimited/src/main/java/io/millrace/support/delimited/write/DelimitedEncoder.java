package io.millrace.support.delimited.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.Rejects;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.support.delimited.Dialect;
import io.millrace.support.delimited.value.Numerals;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.value.ValueWriter;
import io.millrace.support.delimited.write.QuickColumn.Way;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns batches into delimited UTF-8 text. Threads may share one. */
public final class DelimitedEncoder {
  private static final String DIGITS = "0123456789+-";

  private final Schema schema;
  private final byte[] separator;
  private final byte[] lineSeparator;
  private final byte[] nullText;
  private final FieldQuoter quoter;
  private final ValueWriter[] writers;
  private final Way[] ways;
  private final byte point;

  /** Enough for a row of numbers. */
  private final int rowRoom;

  /**
   * What is up to the writer alone.
   *
   * @param quoteAll whether every value but null is quoted, needed or not
   * @param patterns for dates and times that are not to be ISO, by column name
   */
  public record Style(boolean quoteAll, char decimalSeparator, Map<String, String> patterns) {
    public static final Style PLAIN = new Style(false, '.', Map.of());
  }

  public DelimitedEncoder(Schema schema, Dialect dialect) {
    this(schema, dialect, Style.PLAIN);
  }

  public DelimitedEncoder(Schema schema, Dialect dialect, Style style) {
    this.schema = schema;
    separator = dialect.separator().getBytes(UTF_8);
    lineSeparator = dialect.lineSeparator().getBytes(UTF_8);
    nullText = dialect.nullText().getBytes(UTF_8);
    quoter = new FieldQuoter(dialect, style.quoteAll());

    point = (byte) style.decimalSeparator();
    rowRoom = schema.size() * (Numerals.ROOM + separator.length) + lineSeparator.length;
    writers = new ValueWriter[schema.size()];
    ways = new Way[schema.size()];
    for (int index = 0; index < writers.length; index++) {
      Column column = schema.column(index);
      Kind kind = column.type().kind();
      String pattern = style.patterns().get(column.name());
      ValueWriter writer = ValueWriter.of(column.type(), style.decimalSeparator(), pattern);
      String alphabet = pattern == null ? alphabetOf(kind, style.decimalSeparator()) : null;
      if (kind == Kind.STRING) {
        writers[index] = new QuotedText(quoter);
        ways[index] = Way.TEXT;
      } else if (alphabet != null && !style.quoteAll() && isPlain(alphabet, dialect)) {
        writers[index] = writer;
        ways[index] = wayOf(column.type());
      } else {
        writers[index] = new QuotedValue(writer, quoter);
        ways[index] = Way.NONE;
      }
    }
  }

  /** Every character that a value of the kind is written with, or null if that can be any. */
  private static @Nullable String alphabetOf(Kind kind, char point) {
    return switch (kind) {
      case SHORT, INT, LONG -> DIGITS;
      case DECIMAL -> DIGITS + point;
      case FLOAT, DOUBLE -> DIGITS + point + "ENaNInfinity";
      case DATE, TIME, TIMESTAMP, INSTANT -> DIGITS + ".:TZ";
      case BOOLEAN -> "truefalse";
      case UUID -> DIGITS + "abcdef";
      case STRING, BYTES, DOCUMENT, OBJECT -> null;
    };
  }

  private static Way wayOf(DataType type) {
    if (type.kind() == Kind.DATE) {
      return Way.DATE;
    }
    boolean exact = type.kind().isInteger() || type.kind() == Kind.DECIMAL;
    if (!exact || type.storage() != DataType.Storage.LONG) {
      return Way.NONE;
    }
    return type.scale() == 0 ? Way.INTEGER : Way.DECIMAL;
  }

  private static boolean isPlain(String alphabet, Dialect dialect) {
    for (String special :
        List.of(
            dialect.separator(),
            dialect.lineSeparator(),
            dialect.quote(),
            dialect.escape(),
            dialect.nullText())) {
      if (!special.isEmpty() && alphabet.indexOf(special.charAt(0)) >= 0) {
        return false;
      }
    }
    return true;
  }

  /**
   * Appends the line of column names.
   *
   * @throws ValueException if a name needs quotes and the dialect has none
   */
  public void header(TextBuffer out) {
    for (int index = 0; index < writers.length; index++) {
      byte[] name = schema.column(index).name().getBytes(UTF_8);
      quoter.write(name, 0, name.length, out);
      out.append(index == writers.length - 1 ? lineSeparator : separator);
    }
  }

  /**
   * Appends a record for each row. A row is rejected only if the dialect has no quotes and cannot
   * spell one of its values.
   */
  public void encode(Batch batch, TextBuffer out, Rejects rejects) {
    QuickColumn[] columns = new QuickColumn[writers.length];
    for (int index = 0; index < columns.length; index++) {
      columns[index] = new QuickColumn(batch.column(index), ways[index]);
    }
    for (int row = 0; row < batch.size(); row++) {
      int start = out.size();
      try {
        encodeRow(columns, row, out);
      } catch (ValueException e) {
        out.setSize(start);
        rejects.reject(batch, row, e.code(), e.getMessage());
      }
    }
  }

  /** Switches on each column's way, where a class for each would cost a call for every field. */
  private void encodeRow(QuickColumn[] columns, int row, TextBuffer out) {
    byte[] data = out.reserve(rowRoom);
    int at = out.size();
    int index = 0;
    while (true) {
      QuickColumn column = columns[index];
      int end = -1;
      if (column.nulls != null && column.nulls[row]) {
        end = nullText.length == 0 ? at : -1;
      } else if (column.way == Way.INTEGER) {
        end = Numerals.integer(column.values[row], data, at);
      } else if (column.way == Way.TEXT) {
        int length = column.lengths[row];
        boolean fits = length <= data.length - at - rowRoom - Numerals.ROOM;
        if (fits && quoter.copyPlain(column.data, column.starts[row], length, data, at)) {
          end = at + length;
        }
      } else if (column.way == Way.DECIMAL) {
        end = Numerals.decimal(column.values[row], column.scale, point, data, at);
      } else if (column.way == Way.DATE) {
        end = Numerals.date(column.values[row], data, at);
      }
      if (end < 0) {
        out.setSize(at);
        writeUnusual(index, column.vector, row, out);
        data = out.reserve(rowRoom);
        end = out.size();
      }
      if (++index == columns.length) {
        out.setSize(put(lineSeparator, data, end));
        return;
      }
      at = put(separator, data, end);
    }
  }

  private static int put(byte[] delimiter, byte[] data, int at) {
    data[at] = delimiter[0];
    if (delimiter.length > 1) {
      System.arraycopy(delimiter, 0, data, at, delimiter.length);
    }
    return at + delimiter.length;
  }

  private void writeUnusual(int index, Vector column, int row, TextBuffer out) {
    if (column.isNull(row)) {
      out.append(nullText);
      return;
    }
    try {
      writers[index].write(column, row, out);
    } catch (ValueException e) {
      throw e.in(schema.column(index));
    }
  }

  private static final class QuotedText extends ValueWriter {
    private final FieldQuoter quoter;

    QuotedText(FieldQuoter quoter) {
      this.quoter = quoter;
    }

    @Override
    public void write(Vector vector, int row, TextBuffer out) {
      BytesVector text = (BytesVector) vector;
      quoter.write(text.data(), text.starts()[row], text.lengths()[row], out);
    }
  }

  private static final class QuotedValue extends ValueWriter {
    private final ValueWriter writer;
    private final FieldQuoter quoter;

    QuotedValue(ValueWriter writer, FieldQuoter quoter) {
      this.writer = writer;
      this.quoter = quoter;
    }

    @Override
    public void write(Vector vector, int row, TextBuffer out) {
      int start = out.size();
      writer.write(vector, row, out);
      int length = out.size() - start;
      // The bare text waits beyond the room that its quoted form can take.
      int aside = start + 2 * length + 2 * Long.BYTES;
      byte[] data = out.reserve(aside - start);
      System.arraycopy(data, start, data, aside, length);
      out.setSize(start);
      quoter.write(data, aside, length, out);
    }
  }
}
