package io.millrace.runtime.state;

import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * The right of one of the iterations that run at once to do what the others must not do meanwhile.
 * All that runs inside the iteration shares it, so nothing there waits for itself.
 */
public final class Turn {
  private final Semaphore amongSiblings;
  private final @Nullable Turn outer;
  private int holders;

  Turn(Semaphore amongSiblings, @Nullable Turn outer) {
    this.amongSiblings = amongSiblings;
    this.outer = outer;
  }

  /** Waits for the turn, and returns what gives it up. */
  public synchronized AutoCloseable take() {
    if (holders++ == 0) {
      if (outer != null) {
        outer.take();
      }
      amongSiblings.acquireUninterruptibly();
    }
    return this::leave;
  }

  private synchronized void leave() {
    if (--holders == 0) {
      amongSiblings.release();
      if (outer != null) {
        outer.leave();
      }
    }
  }
}
