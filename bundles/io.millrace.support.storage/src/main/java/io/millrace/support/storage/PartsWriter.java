package io.millrace.support.storage;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.Rejects;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.Transaction;
import io.millrace.api.data.Batch;
import io.millrace.api.spread.Shareable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.IntStream;

/** Writes rows to numbered files, each by a writer of its own. All wait for the one commit. */
final class PartsWriter implements Sink.BatchWriter, Shareable.Whole<Batch> {
  private final FileLayout layout;
  private final int rowsPerFile;
  private final String path;
  private final SinkContext context;
  private final FileLayout.Opener opener;
  private final Shelf shelf = new Shelf();
  private TextTarget target;
  private Sink.Writer<?> writer;
  private int part;
  private int rows;

  PartsWriter(FileLayout layout, String path, SinkContext context, FileLayout.Opener opener)
      throws Exception {
    this.layout = layout;
    this.path = path;
    this.context = context;
    this.opener = opener;
    rowsPerFile = requireNonNull(layout.rowsPerFile());
    target = layout.stage(FileLayout.numbered(path, 0), false, context);
    writer = opener.open(target);
  }

  @Override
  public Shareable.Answer share(Shareable.Tasks where) {
    return new Shareable.Declined("a row's part depends on the rows before it");
  }

  @Override
  public void begin() throws Exception {
    writer.begin();
  }

  @Override
  public void write(Batch batch, Rejects rejects) throws Exception {
    Rejects uncounted =
        (rejected, row, code, message) -> {
          rows--;
          rejects.reject(rejected, row, code, message);
        };
    for (int from = 0; from < batch.size(); ) {
      if (rows == rowsPerFile) {
        startNextPart(rejects);
      }
      int count = Math.min(batch.size() - from, rowsPerFile - rows);
      rows += count;
      pass(writer, batch.slice(from, from + count), uncounted);
      from += count;
    }
  }

  private static <T> void pass(Sink.Writer<T> writer, Batch batch, Rejects rejects)
      throws Exception {
    writer.write(writer.encode(batch, rejects), rejects);
  }

  private void startNextPart(Rejects rejects) throws Exception {
    writer.end(rejects);
    ((StagedFile) target.file()).putOn(shelf);
    part++;
    rows = 0;
    target = layout.stage(FileLayout.numbered(path, part), false, context);
    writer = opener.open(target);
    writer.begin();
  }

  @Override
  public void end(Rejects rejects) throws Exception {
    writer.end(rejects);
    int written = target.hasBegun() ? part + 1 : part;
    if (written > 0 && exists(written)) {
      deleteAtTheCommit(written);
    }
  }

  /** A reader would take the further parts of an earlier, longer output for some of this one. */
  private void deleteAtTheCommit(int first) throws Exception {
    if (!IntStream.range(0, first).allMatch(this::exists)) {
      throw new JobException(
          name(first)
              + " would be taken for the next part, but no earlier run has left all those before"
              + " it; remove it, or give the output another path");
    }
    Deque<Path> files = new ArrayDeque<>();
    for (int number = first; exists(number); number++) {
      // Staging it keeps other sinks away, and refuses a file that is read-only.
      OutputFile surplus = Storage.stage(name(number), context);
      surplus.claimAsPart(context.componentId());
      surplus.abort();
      files.push(file(number));
    }
    context.transaction(this, Surplus.class, () -> new Surplus(files));
  }

  private String name(int number) {
    return layout.stored(FileLayout.numbered(path, number));
  }

  private Path file(int number) {
    return context.path(Storage.local(name(number)));
  }

  private boolean exists(int number) {
    return Files.isRegularFile(file(number));
  }

  /** Deletes from the last part, so that an interruption leaves no gap to stop the next run. */
  private record Surplus(Deque<Path> lastFirst) implements Transaction {
    @Override
    public void commit() throws IOException {
      for (Path file : lastFirst) {
        Files.deleteIfExists(file);
      }
    }

    @Override
    public void abort() {}
  }
}
