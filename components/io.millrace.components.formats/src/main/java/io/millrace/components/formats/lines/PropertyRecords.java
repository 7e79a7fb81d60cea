package io.millrace.components.formats.lines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.data.ValueException;
import io.millrace.components.formats.fields.KeptRecords;
import io.millrace.components.formats.fields.LineRecords;
import io.millrace.components.formats.fields.Records;
import io.millrace.components.formats.fields.TextTable;
import io.millrace.components.formats.rows.Help;
import io.millrace.support.delimited.read.LineInput;
import io.millrace.support.delimited.read.Lines;
import io.millrace.support.storage.InputFile;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gives {@link Properties} one entry at a time, which keeps their order, repeats and lines. */
final class PropertyRecords implements Records {
  private static final Pattern BLANK_OR_COMMENT = Pattern.compile("(?s)[ \t\f]*([#!].*)?");

  private final String name;
  private final LineInput input;
  private final StringBuilder entry = new StringBuilder();
  private long line;
  private long firstLine;
  private boolean ended;

  PropertyRecords(InputFile file, Charset encoding) throws IOException {
    name = file.name();
    input =
        new LineInput(file, LineRecords.options(encoding, null, 0, 0, Help.MAX_RECORD_MEGABYTES));
  }

  @Override
  public @Nullable Piece next() throws IOException {
    KeptRecords records = new KeptRecords(name);
    TextTable table = new TextTable(2, new byte[0], records);
    while (table.rows() == 0 && !ended) {
      Lines lines = input.next();
      ended = lines == null;
      if (lines == null) {
        endEntry(table, records);
      } else {
        read(lines, table, records);
      }
    }
    return Piece.of(table);
  }

  private void read(Lines lines, TextTable table, KeptRecords records) throws IOException {
    lines.checkEncoding();
    long before = line;
    for (int at = lines.start(); at < lines.end(); ) {
      int end = lines.textEnd(at);
      String text = new String(lines.data(), at, end - at, UTF_8);
      int backslashes = 0;
      while (backslashes < text.length() && text.charAt(text.length() - 1 - backslashes) == '\\') {
        backslashes++;
      }
      at = lines.after(end);
      line++;
      if (!entry.isEmpty() || !BLANK_OR_COMMENT.matcher(text).matches()) {
        firstLine = entry.isEmpty() ? line : firstLine;
        entry.append(text).append('\n');
        if (backslashes % 2 == 0) {
          endEntry(table, records);
        } else if (entry.length() > Help.MAX_RECORD_MEGABYTES << 20) {
          throw new JobException(
              name
                  + ":"
                  + firstLine
                  + ": the entry is longer than "
                  + Help.MAX_RECORD_MEGABYTES
                  + " MB");
        }
      }
    }
    lines.counted((int) (line - before));
  }

  private void endEntry(TextTable table, KeptRecords records) throws IOException {
    String text = entry.toString();
    entry.setLength(0);
    Properties one = new Properties();
    try {
      one.load(new StringReader(text));
    } catch (IllegalArgumentException e) {
      table.addRow(firstLine);
      records.add(text.strip());
      table.fail(
          new ValueException(
              ValueException.INVALID,
              "\\u is not followed by four hexadecimal digits; double a backslash"));
    }
    for (String key : one.stringPropertyNames()) {
      table.addRow(firstLine);
      records.add(text.strip());
      table.set(0, key);
      table.set(1, requireNonNull(one.getProperty(key)));
    }
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}
