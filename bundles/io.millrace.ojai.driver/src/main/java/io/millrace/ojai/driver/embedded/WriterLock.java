package io.millrace.ojai.driver.embedded;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** Lets one process at a time write to a folder. The system frees it when the process dies. */
final class WriterLock {
  private final Path folder;
  private @Nullable FileChannel channel;
  private @Nullable FileLock held;

  WriterLock(Path folder) {
    this.folder = folder;
  }

  boolean tryAcquire() {
    try {
      if (channel == null) {
        Files.createDirectories(folder);
        channel =
            FileChannel.open(
                folder.resolve("writer.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      }
      held = channel.tryLock();
      return held != null;
    } catch (OverlappingFileLockException e) {
      return false;
    } catch (IOException e) {
      throw Folder.failure("write to the store", folder, e);
    }
  }

  void release() {
    try {
      if (held != null) {
        held.release();
        held = null;
      }
    } catch (IOException e) {
      throw Folder.failure("unlock the store", folder, e);
    }
  }

  void close() {
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      throw Folder.failure("unlock the store", folder, e);
    }
  }
}
