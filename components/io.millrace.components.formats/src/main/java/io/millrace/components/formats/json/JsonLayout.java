package io.millrace.components.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.components.formats.rows.FileNames;
import io.millrace.support.storage.InputFile;
import java.io.IOException;
import java.io.InputStream;

/** How a file holds its JSON. */
public enum JsonLayout {
  AUTO,
  /** JSON Lines. */
  LINES,
  DOCUMENT;

  public static final String HELP =
      "lines: JSON Lines, a value on each line. document: one JSON text. auto: lines if the name ends in .jsonl or .ndjson.";

  /** An array that was saved under the name of JSON Lines is still a document. */
  boolean isLines(InputFile file) throws IOException {
    if (this != AUTO || !isLines(file.name()) || !file.isRepeatable()) {
      return isLines(file.name());
    }
    try (InputStream in = file.open()) {
      return !new String(in.readNBytes(8), UTF_8).matches("(?s)\\uFEFF?\\s*\\[.*");
    }
  }

  boolean isLines(String fileName) {
    return this == AUTO ? FileNames.endsIn(fileName, "jsonl", "ndjson") : this == LINES;
  }
}
