package io.millrace.components.core.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.support.text.ValueText;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Delimited text, as a file would hold it. */
final class CsvLayout implements Layout<byte[]> {
  private final Schema schema;
  private final String separator;
  private final boolean header;
  private final Console console;

  CsvLayout(Schema schema, String separator, boolean header, Console console) {
    this.schema = schema;
    this.separator = separator;
    this.header = header;
    this.console = console;
  }

  @Override
  public void begin() {
    if (header) {
      console.print(line(schema.names().toArray()));
    }
  }

  @Override
  public byte[] render(Batch batch) {
    StringBuilder lines = new StringBuilder();
    for (int row = 0; row < batch.size(); row++) {
      lines.append(line(batch.row(row)));
    }
    return lines.toString().getBytes(UTF_8);
  }

  @Override
  public void print(byte[] lines) {
    console.print(lines);
  }

  private String line(@Nullable Object[] values) {
    StringJoiner line = new StringJoiner(separator, "", "\n");
    for (Object value : values) {
      line.add(value == null ? "" : quoted(ValueText.format(value)));
    }
    return line.toString();
  }

  private String quoted(String text) {
    boolean plain =
        !text.isEmpty()
            && !text.contains(separator)
            && text.chars().noneMatch(c -> c == '"' || c == '\n' || c == '\r');
    return plain ? text : '"' + text.replace("\"", "\"\"") + '"';
  }
}
