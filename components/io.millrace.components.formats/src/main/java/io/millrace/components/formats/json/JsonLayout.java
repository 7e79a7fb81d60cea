package io.millrace.components.formats.json;

import io.millrace.components.formats.rows.FileNames;

/** How a file holds its JSON. */
public enum JsonLayout {
  AUTO,
  /** JSON Lines. */
  LINES,
  DOCUMENT;

  public static final String HELP =
      "lines: JSON Lines, a value on each line. document: one JSON text. auto: lines if the name ends in .jsonl or .ndjson.";

  boolean isLines(String fileName) {
    return this == AUTO ? FileNames.endsIn(fileName, "jsonl", "ndjson") : this == LINES;
  }
}
