package io.millrace.components.core.log;

import com.fasterxml.jackson.core.JsonGenerator;
import io.millrace.api.Rejects;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.support.text.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;

/** One JSON object a line. */
final class JsonLayout implements Layout<byte[]> {
  private final Console console;

  JsonLayout(Console console) {
    this.console = console;
  }

  @Override
  public byte[] render(Batch batch, Rejects rejects) throws IOException {
    Schema schema = batch.schema();
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    try (JsonGenerator json = Json.generator(lines)) {
      for (int row = 0; row < batch.size(); row++) {
        json.writeStartObject();
        for (int column = 0; column < schema.size(); column++) {
          json.writeFieldName(schema.column(column).name());
          Json.write(json, batch.column(column).get(row));
        }
        json.writeEndObject();
        json.writeRaw('\n');
      }
    }
    return lines.toByteArray();
  }

  @Override
  public void print(byte[] lines) {
    console.print(lines, lines.length);
  }
}
