package io.millrace.model;

import java.nio.file.Path;

/** A place in a file. Lines and columns count from 1, and a column counts code points. */
public record Position(Path file, int line, int column) {
  public static Position startOf(Path file) {
    return new Position(file, 1, 1);
  }

  @Override
  public String toString() {
    return file + ":" + line + ":" + column;
  }
}
