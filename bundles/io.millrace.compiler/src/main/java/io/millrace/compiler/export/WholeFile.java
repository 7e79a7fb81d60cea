package io.millrace.compiler.export;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Writes a file beside its place and then moves it there, so that no half of one is ever run. */
final class WholeFile {
  private WholeFile() {}

  /** Fills a new file. */
  interface Content {
    void writeTo(Path file) throws IOException;
  }

  static void write(Path target, Content content) throws IOException {
    Path staged =
        target.resolveSibling("." + target.getFileName() + "." + ProcessHandle.current().pid());
    try {
      content.writeTo(staged);
      Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(staged);
    }
  }
}
