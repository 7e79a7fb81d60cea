package io.millrace.components.jdbc.write;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.Rejects;
import io.millrace.api.data.Batch;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Gathers rows into chunks, and has the database work on those while the next one fills. */
final class ChunkQueue implements AutoCloseable {
  /** Sends a chunk to the database. */
  interface Consumer {
    void apply(Chunk chunk) throws SQLException;

    /**
     * Works on a full chunk, on the job's thread, while the database is busy with the one before.
     */
    default void prepare(Chunk chunk) {}

    /** Whether it can start on a chunk that is still filling. Asked from another thread. */
    default boolean streams() {
      return false;
    }
  }

  private static final long MOST_BYTES = 24 << 20;
  private static final int SHARE_OF_HEAP = 12;

  private final Consumer consumer;
  private final int threads;
  private final long mostBytes;
  private final Deque<Future<Chunk>> running = new ArrayDeque<>();
  private @Nullable ExecutorService executor;
  private Chunk filling = new Chunk();

  /** Whether the chunk that is filling has been handed to the consumer already. */
  private boolean started;

  /** After a failure the transaction may be gone, and a further chunk would commit by itself. */
  private volatile boolean stopped;

  /** Chunks start small, so that the database starts soon, and a first refusal undoes little. */
  private long mostRows = Batch.TARGET_ROWS;

  ChunkQueue(int threads, Consumer consumer) {
    this.consumer = consumer;
    this.threads = threads;
    mostBytes = Math.min(MOST_BYTES, Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP / threads);
  }

  void add(Piece piece, Rejects rejects) throws SQLException {
    if (piece.input().size() == 0) {
      return;
    }
    if (!filling.offer(piece)) {
      // Its load has failed, or grew tired of waiting. The next one starts when it is full.
      endChunk(rejects);
      filling.offer(piece);
    } else if (consumer.streams() && !running.isEmpty() && filling.size() == piece.input().size()) {
      filling.pace();
      start();
    }
    if (filling.size() >= mostRows || filling.bytes() >= mostBytes) {
      mostRows = Math.min(Integer.MAX_VALUE, 4 * mostRows);
      endChunk(rejects);
    }
  }

  private void start() {
    Chunk chunk = filling;
    started = true;
    running.add(executor().submit(() -> apply(chunk)));
  }

  private void prepare() {
    if (!consumer.streams()) {
      consumer.prepare(filling);
    }
  }

  private void endChunk(Rejects rejects) throws SQLException {
    filling.end();
    // Queued before the wait, so that the database does not idle until this thread wakes.
    if (!started) {
      prepare();
      start();
    }
    filling = new Chunk();
    started = false;
    awaitAllBut(threads, rejects);
  }

  void finish(Rejects rejects) throws SQLException {
    filling.end();
    if (!started && filling.size() > 0) {
      prepare();
    }
    awaitAllBut(threads - 1, rejects);
    Chunk last = started || filling.size() == 0 ? new Chunk() : apply(filling);
    awaitAllBut(0, rejects);
    last.report(rejects);
    filling = new Chunk();
    close();
  }

  private Chunk apply(Chunk chunk) throws SQLException {
    try {
      if (!stopped) {
        consumer.apply(chunk);
      }
    } catch (SQLException | RuntimeException | Error e) {
      stopped = true;
      throw e;
    } finally {
      chunk.end();
    }
    return chunk;
  }

  private ExecutorService executor() {
    if (executor == null) {
      executor =
          Executors.newFixedThreadPool(
              threads,
              task -> {
                Thread thread = new Thread(task, "millrace-jdbc");
                thread.setDaemon(true);
                return thread;
              });
    }
    return executor;
  }

  private void awaitAllBut(int count, Rejects rejects) throws SQLException {
    while (running.size() > count) {
      try {
        running.remove().get().report(rejects);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new JobException("the run was interrupted", e);
      } catch (ExecutionException e) {
        if (e.getCause() instanceof SQLException failure) {
          throw failure;
        }
        if (e.getCause() instanceof Error error) {
          throw error;
        }
        throw (RuntimeException) requireNonNull(e.getCause());
      }
    }
  }

  /** Returns once no thread uses a connection any more. An interrupt would damage an H2 file. */
  @Override
  public void close() {
    stopped = true;
    filling.end();
    if (executor != null) {
      executor.shutdown();
      try {
        executor.awaitTermination(1, TimeUnit.DAYS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      executor = null;
    }
  }
}
