package io.millrace.api;

import io.millrace.api.data.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Implemented by a source that can guess its own settings from a file. */
public interface FileFormat {
  /** Whether the file's name suggests this format. */
  boolean recognizes(Path file);

  Guess guess(Path file) throws IOException;

  /**
   * What a file seems to hold.
   *
   * @param settings the source's other settings that the file needs, by key, {@code path} aside
   * @param notes what the user should know, such as which column was ambiguous
   */
  record Guess(Schema schema, Map<String, String> settings, List<String> notes) {}
}
