package io.millrace.components.core.log;

import io.millrace.api.Rejects;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.support.delimited.Dialect;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.write.DelimitedEncoder;

/** Delimited text, as a file would hold it. */
final class CsvLayout implements Layout<TextBuffer> {
  private final DelimitedEncoder encoder;
  private final boolean header;
  private final Console console;

  CsvLayout(Schema schema, String separator, boolean header, Console console) {
    encoder = new DelimitedEncoder(schema, Dialect.CSV.withSeparator(Dialect.unescape(separator)));
    this.header = header;
    this.console = console;
  }

  @Override
  public void begin() {
    if (header) {
      TextBuffer line = new TextBuffer();
      encoder.header(line);
      print(line);
    }
  }

  @Override
  public TextBuffer render(Batch batch, Rejects rejects) {
    TextBuffer lines = new TextBuffer();
    encoder.encode(batch, lines, rejects);
    return lines;
  }

  @Override
  public void print(TextBuffer lines) {
    console.print(lines.array(), lines.size());
  }
}
