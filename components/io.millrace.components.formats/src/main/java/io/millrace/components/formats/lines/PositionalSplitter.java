package io.millrace.components.formats.lines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.data.ValueException;
import io.millrace.components.formats.fields.Splitter;
import io.millrace.components.formats.fields.TextTable;
import io.millrace.components.formats.rows.Ascii;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts text into fields of fixed widths. Those that a short text lacks are null. */
final class PositionalSplitter implements Splitter {
  static final String TRIM = "Drop the padding on both sides of each field.";
  static final String RAGGED =
      "Drop text that follows the last field, instead of rejecting the record.";

  private final int[] widths;
  private final byte padding;
  private final boolean trim;
  private final boolean ragged;
  private final byte[] nullText;

  PositionalSplitter(
      int[] widths, char padding, boolean trim, boolean ragged, @Nullable String nullText) {
    this.widths = widths;
    this.padding = (byte) padding;
    this.trim = trim;
    this.ragged = ragged;
    this.nullText = requireNonNullElse(nullText, "").getBytes(UTF_8);
  }

  @Override
  public void split(byte[] data, int start, int end, long line, TextTable table) {
    table.addRow(line);
    boolean ascii = Ascii.isAll(data, start, end);
    int at = start;
    for (int field = 0; field < widths.length && at < end; field++) {
      int stop =
          ascii
              ? at + Math.min(widths[field], end - at)
              : Widths.advance(data, at, end, widths[field]);
      int from = at;
      int to = stop;
      while (to > from && data[to - 1] == padding) {
        to--;
      }
      while (from < to && data[from] == padding) {
        from++;
      }
      if (to - from != nullText.length
          || !Arrays.equals(data, from, to, nullText, 0, nullText.length)) {
        table.slice(field, trim ? from : at, trim ? to - from : stop - at);
      }
      at = stop;
    }
    for (; at < end && !ragged; at++) {
      if (data[at] != padding && data[at] != ' ' && data[at] != '\t') {
        String rest = new String(data, at, end - at, UTF_8);
        table.fail(
            new ValueException(
                "WRONG_LENGTH", ValueException.quote(rest) + " follows the last field"));
        return;
      }
    }
  }
}
