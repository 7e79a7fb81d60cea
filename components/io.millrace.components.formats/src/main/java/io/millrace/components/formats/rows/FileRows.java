package io.millrace.components.formats.rows;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Output;
import io.millrace.api.Source;
import io.millrace.support.storage.InputFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Reads files one after another. Each stays open until the last of its splits has been read. A
 * small one among many is a single split, so that threads share the opening and parsing too.
 */
public abstract class FileRows implements Source.Rows {
  private static final int SMALL_BYTES = 1 << 20;

  private final List<InputFile> files;
  private final boolean limited;
  private final AtomicInteger completed = new AtomicInteger();
  private final Set<Held> unfinished = ConcurrentHashMap.newKeySet();
  private int started;
  private @Nullable Held current;
  private long rowsLeft;
  private volatile double progress;

  /** One open file. */
  protected interface Reading extends Closeable {
    /** Returns null after the last split. */
    @Nullable Split next() throws IOException;

    /** How much of the file has been passed, from 0 to 1. */
    double share();
  }

  protected FileRows(List<InputFile> files, @Nullable Long limit) {
    this.files = files;
    limited = limit != null;
    rowsLeft = requireNonNullElse(limit, Long.MAX_VALUE);
  }

  /** Any thread may call it, and several at once. */
  protected abstract Reading open(InputFile file) throws IOException;

  /** Called once if all files were read to their end. */
  protected void ended() {}

  protected final boolean wantsRows() {
    return rowsLeft > 0;
  }

  /** Returns how many of these rows the limit allows, and counts them. */
  protected final long take(long rows) {
    if (!limited) {
      return rows;
    }
    long taken = Math.min(rowsLeft, rows);
    rowsLeft -= taken;
    return taken;
  }

  @Override
  public final @Nullable Split next() throws IOException {
    while (wantsRows() && (current != null || started < files.size())) {
      if (current == null) {
        InputFile file = files.get(started++);
        if (!limited && files.size() > 1 && file.isRepeatable() && file.size() <= SMALL_BYTES) {
          progress = (double) started / files.size();
          return output -> readWhole(file, output);
        }
        current = new Held(open(file));
        unfinished.add(current);
      }
      Held held = current;
      Split split = held.reading.next();
      if (split != null) {
        progress = (started - 1 + held.reading.share()) / files.size();
        held.holders.incrementAndGet();
        return output -> {
          split.read(output);
          held.release();
        };
      }
      current = null;
      held.release();
    }
    return null;
  }

  private void readWhole(InputFile file, Output output) throws Exception {
    try (Reading reading = open(file)) {
      for (Split split = reading.next(); split != null; split = reading.next()) {
        split.read(output);
      }
    }
    completed.incrementAndGet();
  }

  @Override
  public final double progress() {
    return progress;
  }

  @Override
  public final void close() throws IOException {
    if (started > 0 && completed.get() == files.size()) {
      ended();
    }
    closeAll(unfinished.iterator());
  }

  private static void closeAll(Iterator<Held> rest) throws IOException {
    if (rest.hasNext()) {
      try (Reading unused = rest.next().reading) {
        closeAll(rest);
      }
    }
  }

  private final class Held {
    final Reading reading;
    final AtomicInteger holders = new AtomicInteger(1);

    Held(Reading reading) {
      this.reading = reading;
    }

    void release() throws IOException {
      if (holders.decrementAndGet() == 0) {
        unfinished.remove(this);
        reading.close();
        completed.incrementAndGet();
      }
    }
  }
}
