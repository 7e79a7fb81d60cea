package io.millrace.support.delimited.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.Rejects;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.Column;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.support.delimited.Dialect;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.value.ValueWriter;
import java.util.List;
import java.util.Map;

/** Turns batches into delimited UTF-8 text. Threads may share one. */
public final class DelimitedEncoder {
  /** Every character of a number or an ISO date or time. */
  private static final String NUMERALS = "0123456789+-.:TZ";

  private final Schema schema;
  private final byte[] separator;
  private final byte[] lineSeparator;
  private final byte[] nullText;
  private final FieldQuoter quoter;
  private final ValueWriter[] writers;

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
    boolean numeralsArePlain = !style.quoteAll() && numeralsArePlain(dialect, style);
    writers = new ValueWriter[schema.size()];
    for (int index = 0; index < writers.length; index++) {
      Column column = schema.column(index);
      Kind kind = column.type().kind();
      String pattern = style.patterns().get(column.name());
      ValueWriter writer = ValueWriter.of(column.type(), style.decimalSeparator(), pattern);
      boolean numeral =
          kind.isTemporal() ? pattern == null : kind.isInteger() || kind == Kind.DECIMAL;
      if (kind == Kind.STRING) {
        writers[index] = new QuotedText(quoter);
      } else {
        writers[index] = numeral && numeralsArePlain ? writer : new QuotedValue(writer, quoter);
      }
    }
  }

  private static boolean numeralsArePlain(Dialect dialect, Style style) {
    String numerals = NUMERALS + style.decimalSeparator();
    for (String special :
        List.of(
            dialect.separator(),
            dialect.lineSeparator(),
            dialect.quote(),
            dialect.escape(),
            dialect.nullText())) {
      if (!special.isEmpty() && numerals.indexOf(special.charAt(0)) >= 0) {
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
    Vector[] columns = new Vector[writers.length];
    for (int index = 0; index < columns.length; index++) {
      columns[index] = batch.column(index);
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

  private void encodeRow(Vector[] columns, int row, TextBuffer out) {
    for (int index = 0; index < columns.length; index++) {
      Vector column = columns[index];
      if (!column.isNull(row)) {
        try {
          writers[index].write(column, row, out);
        } catch (ValueException e) {
          throw e.in(schema.column(index));
        }
      } else if (nullText.length > 0) {
        out.append(nullText);
      }
      out.append(index == columns.length - 1 ? lineSeparator : separator);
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
