package io.millrace.components.file.manage;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Does pieces of work on several threads, and throws the earliest piece's failure. */
final class Crew implements AutoCloseable {
  /** One piece. */
  interface Work {
    void run() throws Exception;
  }

  private final ExecutorService workers;
  private final int mostPending;
  private final Deque<Future<?>> pending = new ArrayDeque<>();

  Crew(int threads) {
    workers = Executors.newFixedThreadPool(threads);
    mostPending = 4 * threads;
  }

  void add(Work work) throws Exception {
    pending.add(
        workers.submit(
            () -> {
              work.run();
              return null;
            }));
    awaitAllBut(mostPending);
  }

  void finish() throws Exception {
    awaitAllBut(0);
  }

  private void awaitAllBut(int count) throws Exception {
    try {
      while (pending.size() > count) {
        pending.remove().get();
      }
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (Exception) requireNonNull(e.getCause());
    }
  }

  /** Stops what is unfinished, and returns once no piece runs. */
  @Override
  public void close() {
    workers.shutdownNow();
    boolean interrupted = false;
    while (!workers.isTerminated()) {
      try {
        workers.awaitTermination(1, TimeUnit.MINUTES);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
