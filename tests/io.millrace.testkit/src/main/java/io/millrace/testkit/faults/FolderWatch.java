package io.millrace.testkit.faults;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.concurrent.TimeUnit;

/** Counts the names that come and go in a folder, which is how a commit shows there. */
final class FolderWatch implements Closeable {
  private final WatchService service = FileSystems.getDefault().newWatchService();
  private int changes;

  FolderWatch(Path folder) throws IOException {
    Files.createDirectories(folder)
        .register(
            service, StandardWatchEventKinds.ENTRY_CREATE, StandardWatchEventKinds.ENTRY_DELETE);
  }

  /** Waits for so many changes or for the process's end, and returns how many there were. */
  int await(int wanted, Process process) throws InterruptedException {
    while (changes < wanted) {
      boolean alive = process.isAlive();
      WatchKey key = service.poll(20, TimeUnit.MILLISECONDS);
      if (key != null) {
        changes += key.pollEvents().size();
        key.reset();
      } else if (!alive) {
        break;
      }
    }
    return changes;
  }

  @Override
  public void close() throws IOException {
    service.close();
  }
}
