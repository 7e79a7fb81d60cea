package io.millrace.runtime.flow;

import java.io.IOException;
import java.util.Iterator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A task's calls to its engine. A failure in one is the cluster's, not a component's, so it must
 * reach the engine, which tries the task again.
 */
final class Transport {
  private @Nullable Throwable failure;

  <T> T call(Supplier<T> call) {
    try {
      return call.get();
    } catch (Throwable e) {
      failure = e;
      throw e;
    }
  }

  /** Returns null at the end. */
  byte @Nullable [] next(Iterator<?> frames) {
    return call(frames::hasNext) ? (byte[]) call(frames::next) : null;
  }

  void rethrow() throws IOException {
    if (failure != null) {
      throw new IOException(failure.getMessage(), failure);
    }
  }
}
