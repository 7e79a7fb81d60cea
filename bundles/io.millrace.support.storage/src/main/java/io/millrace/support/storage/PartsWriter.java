package io.millrace.support.storage;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Rejects;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.Transaction;
import io.millrace.api.data.Batch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;

/** Writes rows to numbered files, each by a writer of its own. All wait for the one commit. */
final class PartsWriter implements Sink.BatchWriter {
  private final FileLayout layout;
  private final int rowsPerFile;
  private final String path;
  private final SinkContext context;
  private final FileLayout.Opener opener;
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
    if (written > 0 && layout.replace()) {
      context.transaction(this, Surplus.class, () -> new Surplus(written));
    }
  }

  /** The parts of an earlier, longer output, which a reader would take for part of this one. */
  private final class Surplus implements Transaction {
    private final int first;

    Surplus(int first) {
      this.first = first;
    }

    /** Deletes from the last, so that an interruption leaves no gap to stop the next run. */
    @Override
    public void commit() throws IOException {
      Deque<Path> files = new ArrayDeque<>();
      for (int number = first; Files.isRegularFile(file(number)); number++) {
        files.push(file(number));
      }
      for (Path file : files) {
        Files.delete(file);
      }
    }

    private Path file(int number) {
      return context.path(Storage.local(layout.stored(FileLayout.numbered(path, number))));
    }

    @Override
    public void abort() {}
  }
}
