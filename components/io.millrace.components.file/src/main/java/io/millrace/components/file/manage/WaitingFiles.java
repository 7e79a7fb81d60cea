package io.millrace.components.file.manage;

import io.millrace.api.RunContext;
import io.millrace.support.storage.LocalFile;
import io.millrace.support.storage.OutputFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.Deque;

/** Staged files that go to their places together and in order, so that a folder is synced once. */
final class WaitingFiles implements AutoCloseable {
  /** Each of them is open. */
  private static final int MOST = 200;

  private final RunContext context;
  private final Deque<Waiting> waiting = new ArrayDeque<>();

  private record Waiting(OutputFile file, Path target, FileTime modified) {}

  WaitingFiles(RunContext context) {
    this.context = context;
  }

  void add(OutputFile file, Path target, FileTime modified) {
    waiting.add(new Waiting(file, target, modified));
  }

  boolean isFull() {
    return waiting.size() == MOST;
  }

  /** Every file must have been filled and prepared. Afterwards all are on the disk. */
  void commit() throws Exception {
    LocalFile.shareSyncs(waiting.stream().map(Waiting::file).toList());
    while (!waiting.isEmpty()) {
      waiting.element().file.commit();
      Waiting done = waiting.remove();
      Files.setLastModifiedTime(done.target, done.modified);
      context.count(Help.FILES, 1);
    }
  }

  /** Gives up those that have not been committed. */
  @Override
  public void close() throws Exception {
    // From the last, since a file removes the folder that it made only if that is empty.
    while (!waiting.isEmpty()) {
      waiting.removeLast().file.abort();
    }
  }
}
