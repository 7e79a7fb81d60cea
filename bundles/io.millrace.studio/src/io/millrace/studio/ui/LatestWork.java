package io.millrace.studio.ui;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * Work of which only the latest request counts, such as checking a text that is being typed. One
 * request runs at a time, on a worker thread, and the result of an outdated one is dropped.
 */
public final class LatestWork {
  private final int delayMillis;
  private final AtomicLong latest = new AtomicLong();
  private final Object turn = new Object();

  /** A request waits so long for a newer one before it starts. */
  public LatestWork(int delayMillis) {
    this.delayMillis = delayMillis;
  }

  /** {@code done} is called on the UI thread. */
  public <T> void submit(Callable<T> work, Consumer<T> done) {
    long request = latest.incrementAndGet();
    CompletableFuture.delayedExecutor(delayMillis, TimeUnit.MILLISECONDS, Ui::background)
        .execute(() -> run(request, work, done));
  }

  public void cancel() {
    latest.incrementAndGet();
  }

  private <T> void run(long request, Callable<T> work, Consumer<T> done) {
    synchronized (turn) {
      if (request != latest.get()) {
        return;
      }
      try {
        T result = work.call();
        Ui.later(
            () -> {
              if (request == latest.get()) {
                done.accept(result);
              }
            });
      } catch (Exception | LinkageError | StackOverflowError e) {
        Ui.log("Work in the background failed", e);
      }
    }
  }
}
