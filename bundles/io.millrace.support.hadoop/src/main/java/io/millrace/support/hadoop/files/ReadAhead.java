package io.millrace.support.hadoop.files;

import static java.util.Objects.requireNonNull;

import io.millrace.support.hadoop.HadoopFailures;
import io.millrace.support.hadoop.Location;
import io.millrace.support.text.io.BulkStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file in order while the ranges ahead are fetched in parallel. Unlike splits that each
 * start at a line end, this is right for values that hold line breaks, and for compressed files.
 */
final class ReadAhead extends BulkStream {
  static final int RANGE_BYTES = 4 << 20;
  private static final int RANGES_IN_FLIGHT = 3;

  private final FSDataInputStream file;
  private final Queue<Future<ByteBuffer>> ahead = new ArrayDeque<>();
  private final ExecutorService fetchers =
      Executors.newFixedThreadPool(
          RANGES_IN_FLIGHT,
          task -> {
            Thread thread = new Thread(task, "millrace-read-ahead");
            thread.setDaemon(true);
            return thread;
          });
  private long requested;
  private @Nullable ByteBuffer current;

  ReadAhead(Location location) throws IOException {
    file = location.open();
  }

  private void request(byte[] room) {
    long position = requested;
    requested += RANGE_BYTES;
    ahead.add(fetchers.submit(() -> fetch(position, room)));
  }

  /** Only the last range is short. */
  private ByteBuffer fetch(long position, byte[] room) throws IOException {
    int filled = 0;
    while (filled < room.length) {
      int count = file.read(position + filled, room, filled, room.length - filled);
      if (count < 0) {
        break;
      }
      filled += count;
    }
    return ByteBuffer.wrap(room, 0, filled);
  }

  @SuppressWarnings("ByteBufferBackingArray") // Each buffer wraps a whole array.
  private ByteBuffer next() throws IOException {
    if (current == null) {
      // A reader that only looks at the start pays for one range.
      request(new byte[RANGE_BYTES]);
    } else {
      request(current.array());
      while (ahead.size() < RANGES_IN_FLIGHT) {
        request(new byte[RANGE_BYTES]);
      }
    }
    try {
      return ahead.remove().get();
    } catch (ExecutionException e) {
      throw new IOException(HadoopFailures.reason(requireNonNull(e.getCause())), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }

  @Override
  public int read(byte[] into, int start, int length) throws IOException {
    if (current == null || current.position() == RANGE_BYTES) {
      current = next();
    }
    int count = Math.min(length, current.remaining());
    current.get(into, start, count);
    return count == 0 && length > 0 ? -1 : count;
  }

  /** A task that reads a late part of the file fetches nothing before that. */
  @Override
  public long skip(long count) throws IOException {
    long position = requested - (long) ahead.size() * RANGE_BYTES;
    position -= current == null ? 0 : RANGE_BYTES - current.position();
    if (count <= RANGE_BYTES || file.read(position + count - 1, new byte[1], 0, 1) < 0) {
      return super.skip(count);
    }
    ahead.forEach(range -> range.cancel(false));
    ahead.clear();
    current = null;
    requested = position + count;
    return count;
  }

  @Override
  public void close() throws IOException {
    // An interrupt could break the connection to the NameNode that other readers share.
    ahead.forEach(range -> range.cancel(false));
    fetchers.shutdown();
    file.close();
  }
}
