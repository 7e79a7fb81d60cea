package io.millrace.components.file.manage;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.support.storage.Failures;
import io.millrace.support.storage.LocalFile;
import io.millrace.support.storage.OutputFile;
import java.io.IOException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;

/** Copies or moves files, several at a time, since a small one mostly waits for the disk. */
final class Copier implements AutoCloseable {
  private static final int THREADS = 8;

  /** What waits takes room beside the files that it replaces or is moved from. */
  private static final long MOST_WAITING_BYTES = 64 << 20;

  private final boolean move;
  private final RunContext context;
  private final WaitingFiles waiting;
  private final Crew crew = new Crew(THREADS);
  private final List<Path> sources = new ArrayList<>();
  private long waitingBytes;

  Copier(boolean move, RunContext context) {
    this.move = move;
    this.context = context;
    waiting = new WaitingFiles(context);
  }

  void add(LocalFile file, Path target) throws Exception {
    try {
      if (move && renamed(file.path(), target)) {
        context.count(Help.FILES, 1);
        return;
      }
      BasicFileAttributes source = Files.readAttributes(file.path(), BasicFileAttributes.class);
      OutputFile copy = LocalFile.stage(target, file.path(), context);
      waiting.add(copy, target, source.lastModifiedTime());
      sources.add(file.path());
      waitingBytes += source.size();
      crew.add(() -> LocalFile.fill(copy, file::copyTo, source.size()));
    } catch (IOException e) {
      throw failure(file.path(), e);
    }
    if (waiting.isFull() || waitingBytes >= MOST_WAITING_BYTES) {
      flush();
    }
  }

  /** Puts the copies so far in their places. */
  void flush() throws Exception {
    crew.finish();
    waiting.commit();
    for (Path source : move ? sources : List.<Path>of()) {
      try {
        Files.delete(source);
      } catch (IOException e) {
        throw failure(source, e);
      }
    }
    sources.clear();
    waitingBytes = 0;
  }

  private JobException failure(Path source, IOException cause) {
    return Failures.of(move ? "move" : "copy", source.toString(), cause);
  }

  /** A link is copied instead, since it may lead nowhere from its new place. */
  private static boolean renamed(Path file, Path target) throws IOException {
    if (Files.isSymbolicLink(file) || Files.isSymbolicLink(target)) {
      return false;
    }
    Files.createDirectories(target.toAbsolutePath().getParent());
    try {
      Files.move(file, target, StandardCopyOption.ATOMIC_MOVE);
      return true;
    } catch (AtomicMoveNotSupportedException otherDisk) {
      return false;
    }
  }

  @Override
  public void close() throws Exception {
    try (waiting) {
      crew.close();
    }
  }
}
