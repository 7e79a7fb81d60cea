package io.millrace.components.core.log;

import io.millrace.api.Rejects;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.support.text.ValueText;

/** Values with a separator between them, no quotes, and nothing for null. */
record PlainLayout(Schema schema, String separator, boolean header, Console console)
    implements Layout<StringBuilder> {
  @Override
  public void begin() {
    if (header) {
      print(new StringBuilder(String.join(separator, TerminalText.names(schema))).append('\n'));
    }
  }

  @Override
  public StringBuilder render(Batch batch, Rejects rejects) {
    StringBuilder lines = new StringBuilder();
    for (int row = 0; row < batch.size(); row++) {
      for (int column = 0; column < schema.size(); column++) {
        Object value = batch.column(column).get(row);
        lines.append(column == 0 ? "" : separator);
        lines.append(value == null ? "" : ValueText.format(value));
      }
      lines.append('\n');
    }
    return lines;
  }

  @Override
  public void print(StringBuilder lines) {
    console.print(lines);
  }
}
