package io.millrace.support.spark;

import io.millrace.support.storage.ScratchFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.apache.hadoop.util.ShutdownHookManager;
import org.jspecify.annotations.Nullable;

/**
 * Where the driver keeps temporary files, rows among them. After a kill, the next run removes it.
 */
final class SparkScratch {
  private static @Nullable Path path;

  private SparkScratch() {}

  /** It lasts as long as the process, as Spark does. */
  static synchronized Path path() throws IOException {
    if (path == null) {
      ScratchFolder folder = new ScratchFolder(Path.of(System.getProperty("java.io.tmpdir")));
      path = folder.path();
      // The lowest priority, so after Spark has stopped.
      ShutdownHookManager.get().addShutdownHook(() -> remove(folder), 0);
    }
    return path;
  }

  private static void remove(ScratchFolder folder) {
    try {
      folder.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
