package io.millrace.support.storage;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files that this process has appended to lately, across subjobs and child jobs. */
final class RecentFiles {
  /**
   * How a file was left.
   *
   * @param format see {@link OutputFile#continues}
   */
  record Left(String version, @Nullable Object format) {}

  private static final int MOST = 10_000;
  private static final Map<Path, Left> FILES = new LinkedHashMap<>();

  private RecentFiles() {}

  static synchronized void remember(Path file, Left left) {
    FILES.remove(file);
    FILES.put(file, left);
    if (FILES.size() > MOST) {
      FILES.remove(FILES.keySet().iterator().next());
    }
  }

  /** Returns null unless the file is still as this process left it. */
  static synchronized @Nullable Left find(Path file, String version) {
    Left left = FILES.get(file);
    return left != null && left.version.equals(version) ? left : null;
  }
}
