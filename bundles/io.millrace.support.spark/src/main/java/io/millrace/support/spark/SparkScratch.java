package io.millrace.support.spark;

import io.millrace.support.storage.ScratchFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.spark.sql.artifact.ArtifactManager$;
import org.jspecify.annotations.Nullable;

/**
 * Where the driver keeps temporary files, rows among them. After a kill, the next run removes it.
 */
public final class SparkScratch {
  private static final String TEMPORARY = "java.io.tmpdir";

  /** Where Snappy, Zstandard and Netty unpack their native libraries. */
  private static final List<String> NATIVE_FOLDERS =
      List.of("org.xerial.snappy.tempdir", "ZstdTempFolder", "io.netty.native.workdir");

  private static @Nullable Path path;

  private SparkScratch() {}

  /** It lasts as long as the process, as Spark does. */
  public static synchronized Path path() throws IOException {
    if (path == null) {
      ScratchFolder folder = new ScratchFolder(Path.of(System.getProperty(TEMPORARY)));
      path = folder.path();
      // The lowest priority, so after Spark has stopped.
      ShutdownHookManager.get().addShutdownHook(() -> remove(folder), 0);
    }
    return path;
  }

  /** Has the libraries that take no Spark property keep their files here. */
  static synchronized void gather() throws IOException {
    String folder = path().toString();
    NATIVE_FOLDERS.forEach(name -> System.getProperties().putIfAbsent(name, folder));
    // Spark makes its folder for artifacts once, where this property says at that moment.
    ArtifactManager$ artifacts = ArtifactManager$.MODULE$;
    String usual = System.setProperty(TEMPORARY, folder);
    try {
      artifacts.artifactRootDirectory();
    } finally {
      System.setProperty(TEMPORARY, usual);
    }
  }

  private static void remove(ScratchFolder folder) {
    try {
      folder.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
