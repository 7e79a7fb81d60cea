package io.millrace.components.formats.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.ValueException;
import io.millrace.components.formats.fields.Splitter;
import io.millrace.components.formats.fields.TextTable;
import io.millrace.support.delimited.Dialect;
import io.millrace.support.delimited.value.TextBuffer;
import java.util.Arrays;

/** Splits one value at a separator. Unlike in a file, a line break is just a character. */
final class DelimitedSplitter implements Splitter {
  private final ExtractDelimitedFields.Settings settings;
  private final byte[] separator;
  private final int quote;
  private final int width;
  private final TextBuffer unquoted = new TextBuffer();

  DelimitedSplitter(ExtractDelimitedFields.Settings settings) {
    this.settings = settings;
    separator = Dialect.unescape(settings.separator()).getBytes(UTF_8);
    quote =
        settings.quote() == null || settings.quote().isEmpty()
            ? Integer.MAX_VALUE
            : settings.quote().charAt(0);
    width = settings.fields().size();
  }

  @Override
  public void split(byte[] data, int start, int end, long line, TextTable table) {
    table.addRow(line);
    int count = 0;
    for (int at = start; at <= end && end > start; count++) {
      int from = skipSpaces(data, at, end);
      int stop =
          from < end && data[from] == quote
              ? quoted(data, from + 1, end, count, table)
              : bare(data, from, end, count, table);
      at = stop + separator.length;
    }
    if (count > 0 && count != width && !settings.raggedRows()) {
      throw new ValueException(
          "WRONG_FIELD_COUNT",
          "the text has " + count + (count == 1 ? " field" : " fields") + ", not " + width);
    }
  }

  private int skipSpaces(byte[] data, int start, int end) {
    int at = start;
    while (settings.trim() && at < end && isSpace(data[at])) {
      at++;
    }
    return at;
  }

  private boolean isSpace(byte next) {
    return (next == ' ' || next == '\t') && next != separator[0];
  }

  private boolean endsField(byte[] data, int at, int end) {
    return at == end
        || (data[at] == separator[0]
            && Arrays.equals(
                data, at, Math.min(end, at + separator.length), separator, 0, separator.length));
  }

  private int bare(byte[] data, int start, int end, int field, TextTable table) {
    int stop = start;
    while (!endsField(data, stop, end)) {
      stop++;
    }
    int to = stop;
    while (settings.trim() && to > start && isSpace(data[to - 1])) {
      to--;
    }
    if (field < width && to > start) {
      table.slice(field, start, to - start);
    }
    return stop;
  }

  private int quoted(byte[] data, int start, int end, int field, TextTable table) {
    unquoted.setSize(0);
    int at = start;
    while (at < end && (data[at] != quote || (at + 1 < end && data[at + 1] == quote))) {
      unquoted.append(data[at]);
      at += data[at] == quote ? 2 : 1;
    }
    int stop = skipSpaces(data, at + 1, end);
    if (at == end || !endsField(data, stop, end)) {
      throw new ValueException("BAD_QUOTE", "a quote is never closed, or text follows it");
    }
    if (field < width) {
      table.copy(field, unquoted.array(), 0, unquoted.size());
    }
    return stop;
  }
}
