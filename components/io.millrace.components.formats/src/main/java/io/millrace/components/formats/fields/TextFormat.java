package io.millrace.components.formats.fields;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.value.ValueWriter;
import java.util.Map;

/** How rows are spelt in a text file, as UTF-8. */
public interface TextFormat {
  /** Returns the encoder of one batch's rows. Unless the format is serial, threads share it. */
  RowEncoder encoder(Batch batch);

  /** What a new file starts with. */
  default String head() {
    return "";
  }

  /** What ends the file. */
  default String tail() {
    return "";
  }

  /** How many bytes of ASCII each row starts with that the first must do without. */
  default int separatorLength() {
    return 0;
  }

  /** What must end a file before rows are appended to it. */
  default String lineEnd() {
    return "\n";
  }

  /** Whether a row's text depends on the rows before it. */
  default boolean isSerial() {
    return false;
  }

  /** Spells rows. */
  interface RowEncoder {
    /**
     * Appends a row.
     *
     * @throws ValueException if the format cannot hold it; what was appended is then dropped
     */
    void write(int row, TextBuffer out);
  }

  /** A writer for each column, in its pattern if it has one. */
  static ValueWriter[] writers(Schema schema, char decimalSeparator, Map<String, String> patterns) {
    return schema.columns().stream()
        .map(column -> ValueWriter.of(column.type(), decimalSeparator, patterns.get(column.name())))
        .toArray(ValueWriter[]::new);
  }
}
