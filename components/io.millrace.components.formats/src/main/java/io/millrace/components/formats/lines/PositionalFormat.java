package io.millrace.components.formats.lines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.components.formats.fields.TextFormat;
import io.millrace.components.formats.lines.FileOutputPositional.Align;
import io.millrace.components.formats.lines.FileOutputPositional.Overflow;
import io.millrace.support.delimited.Dialect;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.value.ValueWriter;
import java.util.Arrays;

/** Spells rows as fields of fixed widths. */
final class PositionalFormat implements TextFormat {
  private final FileOutputPositional.Settings settings;
  private final Schema schema;
  private final int[] widths;
  private final Align[] aligns;
  private final ValueWriter[] writers;
  private final byte[] lineEnd;
  private final byte[] nullText;

  PositionalFormat(FileOutputPositional.Settings settings, Schema schema) {
    this.settings = settings;
    this.schema = schema;
    widths = Widths.parse(settings.widths(), schema.size());
    writers =
        TextFormat.writers(schema, settings.decimalSeparator().charAt(0), settings.patterns());
    lineEnd = Dialect.unescape(settings.lineSeparator()).getBytes(UTF_8);
    nullText = requireNonNullElse(settings.nullText(), "").getBytes(UTF_8);
    aligns =
        schema.columns().stream()
            .map(
                column ->
                    settings
                        .align()
                        .getOrDefault(
                            column.name(),
                            column.type().kind().isNumber() ? Align.RIGHT : Align.LEFT))
            .toArray(Align[]::new);
  }

  @Override
  public String head() {
    TextBuffer line = new TextBuffer();
    for (int index = 0; settings.header() && index < widths.length; index++) {
      int start = line.size();
      line.append(schema.column(index).name());
      line.setSize(Widths.advance(line.array(), start, line.size(), widths[index]));
      pad(line, start, widths[index], aligns[index] == Align.ZEROS ? Align.RIGHT : aligns[index]);
    }
    return settings.header() ? line + lineEnd() : "";
  }

  @Override
  public String lineEnd() {
    return new String(lineEnd, UTF_8);
  }

  @Override
  public RowEncoder encoder(Batch batch) {
    return (row, out) -> {
      for (int index = 0; index < widths.length; index++) {
        Vector values = batch.column(index);
        int start = out.size();
        if (values.isNull(row)) {
          out.append(nullText);
        } else {
          writers[index].write(values, row, out);
          requireOneLine(out, start, schema.column(index));
        }
        fit(out, start, index);
        pad(out, start, widths[index], values.isNull(row) ? Align.LEFT : aligns[index]);
      }
      out.append(lineEnd);
    };
  }

  /** Refuses text from {@code start} on that a reader would take for more than one line. */
  private void requireOneLine(TextBuffer text, int start, Column column) {
    byte[] data = text.array();
    for (int at = start; at < text.size(); at++) {
      if (data[at] == '\n' || data[at] == '\r' || startsLineEnd(data, at, text.size())) {
        throw new ValueException(ValueException.DOES_NOT_FIT, "the value holds a line break")
            .in(column);
      }
    }
  }

  private boolean startsLineEnd(byte[] data, int at, int end) {
    return lineEnd.length > 0
        && data[at] == lineEnd[0]
        && Arrays.equals(data, at, Math.min(end, at + lineEnd.length), lineEnd, 0, lineEnd.length);
  }

  private void fit(TextBuffer out, int start, int index) {
    int excess = out.size() - start <= widths[index] ? 0 : characters(out, start) - widths[index];
    if (excess <= 0) {
      return;
    }
    Column column = schema.column(index);
    byte[] data = out.array();
    if (settings.overflow() == Overflow.REJECT || column.type().kind() != Kind.STRING) {
      String text = ValueException.quote(new String(data, start, out.size() - start, UTF_8));
      throw new ValueException(
              ValueException.DOES_NOT_FIT, text + " is wider than " + widths[index])
          .in(column);
    }
    int from =
        settings.overflow() == Overflow.KEEP_END
            ? Widths.advance(data, start, out.size(), excess)
            : start;
    int length = Widths.advance(data, from, out.size(), widths[index]) - from;
    System.arraycopy(data, from, data, start, length);
    out.setSize(start + length);
  }

  private static int characters(TextBuffer out, int start) {
    int count = 0;
    for (int at = start; at < out.size(); at++) {
      count += (out.array()[at] & 0xC0) == 0x80 ? 0 : 1;
    }
    return count;
  }

  private void pad(TextBuffer out, int start, int width, Align align) {
    int missing = width == Widths.REST ? 0 : width - characters(out, start);
    int before = align == Align.LEFT ? 0 : align == Align.CENTER ? missing / 2 : missing;
    int end = out.size();
    byte[] data = out.reserve(missing);
    int from = align == Align.ZEROS && end > start && data[start] == '-' ? start + 1 : start;
    byte padding = (byte) (align == Align.ZEROS ? '0' : settings.padding().charAt(0));
    System.arraycopy(data, from, data, from + before, end - from);
    Arrays.fill(data, from, from + before, padding);
    Arrays.fill(data, end + before, end + missing, padding);
    out.setSize(end + missing);
  }
}
