package io.millrace.support.storage;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Keeps other runs from changing a file between the last look at it and the commit. */
final class CommitTurn implements Closeable {
  /** Some other program may hold a lock on the whole file for as long as it runs. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  /** The system's locks do not tell threads apart. */
  private static final Set<Path> TAKEN = new HashSet<>();

  private final Path file;
  private @Nullable FileChannel channel;

  private CommitTurn(Path file) {
    this.file = file;
  }

  static CommitTurn await(Path file) throws InterruptedException {
    synchronized (TAKEN) {
      while (!TAKEN.add(file)) {
        TAKEN.wait();
      }
    }
    CommitTurn turn = new CommitTurn(file);
    // Windows renames nothing over a file that is open.
    if (TemporaryFile.isPosix(file) && Files.exists(file)) {
      turn.lock();
    }
    return turn;
  }

  private void lock() {
    long start = System.nanoTime();
    try {
      channel = FileChannel.open(file, StandardOpenOption.WRITE);
      while (!TemporaryFile.tryLock(channel) && System.nanoTime() - start < PATIENCE.toNanos()) {
        LockSupport.parkNanos(1_000_000);
      }
    } catch (IOException | OverlappingFileLockException e) {
      return; // It has gone, or has no locks. The look at it remains.
    }
  }

  @Override
  public void close() throws IOException {
    try {
      if (channel != null) {
        channel.close();
      }
    } finally {
      synchronized (TAKEN) {
        TAKEN.remove(file);
        TAKEN.notifyAll();
      }
    }
  }
}
