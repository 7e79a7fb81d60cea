package io.millrace.components.core.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.JobException;
import io.millrace.api.Transaction;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Standard output. What is printed shows at once, and no abort takes it back. */
final class Console implements Transaction {
  private final OutputStream out;
  private @Nullable Layout<?> unfinished;
  private boolean broken;

  Console(OutputStream out) {
    this.out = out;
  }

  /** Names the layout that may hold rows which it has not printed yet. */
  void heldBackBy(@Nullable Layout<?> layout) {
    unfinished = layout;
  }

  void print(CharSequence text) {
    byte[] bytes = text.toString().getBytes(UTF_8);
    print(bytes, bytes.length);
  }

  void print(byte[] bytes, int length) {
    try {
      out.write(bytes, 0, length);
      out.flush();
    } catch (IOException e) {
      broken = true;
      throw new JobException(
          "standard output takes no more rows (" + e.getMessage() + "), so the job stops here", e);
    }
  }

  @Override
  public void commit() {}

  /** The rows that came before a failure are what its reader wants to see. */
  @Override
  public void abort() {
    if (unfinished != null && !broken) {
      unfinished.end();
    }
  }
}
