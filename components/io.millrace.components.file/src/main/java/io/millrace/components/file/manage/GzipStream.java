package io.millrace.components.file.manage;

import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.storage.Gzip;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Compresses on several threads. Closing it ends the gzip member, and leaves the target open. */
final class GzipStream extends OutputStream {
  private static final int PIECE = 1 << 20;

  private final Gzip gzip;
  private final int threads;
  private final ExecutorService workers;
  private final Deque<CompletableFuture<TextBuffer>> pending = new ArrayDeque<>();
  private TextBuffer filling = new TextBuffer();

  GzipStream(OutputStream out, int threads) throws IOException {
    this.threads = threads;
    gzip = new Gzip(out);
    workers = Executors.newFixedThreadPool(threads);
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] data, int start, int length) throws IOException {
    filling.append(data, start, length);
    if (filling.size() >= PIECE) {
      submit(threads);
    }
  }

  private void submit(int mostPending) throws IOException {
    TextBuffer plain = filling;
    filling = new TextBuffer();
    pending.add(CompletableFuture.supplyAsync(() -> Gzip.compress(plain), workers));
    while (pending.size() > mostPending) {
      gzip.write(pending.remove().join().bytes());
    }
  }

  @Override
  public void close() throws IOException {
    if (!workers.isShutdown()) {
      try {
        submit(0);
        gzip.finish();
      } finally {
        workers.shutdown();
      }
    }
  }
}
