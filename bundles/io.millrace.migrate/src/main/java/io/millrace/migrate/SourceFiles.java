package io.millrace.migrate;

import io.millrace.model.Problem;
import io.millrace.model.yaml.YamlFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads the small text files of other tools. */
public final class SourceFiles {
  private SourceFiles() {}

  /**
   * Reads UTF-8, or what a byte-order mark announces.
   *
   * @throws Untranslatable with a message that does not repeat the file's name
   */
  public static String read(Path file) {
    List<Problem> problems = new ArrayList<>();
    String text = YamlFile.text(file, problems::add);
    if (text == null) {
      throw new Untranslatable(problems.get(0).message());
    }
    return text;
  }
}
