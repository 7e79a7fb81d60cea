package io.millrace.api;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows in pieces that can be read at the same time. The rows' order is that of the pieces, however
 * many threads read them.
 */
public interface Splits extends AutoCloseable {
  Splits NONE = () -> null;

  /**
   * Returns the next piece, or null after the last. Calls never overlap, so work done here is
   * serial. Pieces of up to a few megabytes keep all threads busy: a thread that is far ahead of an
   * ordered output has to wait.
   */
  @Nullable Split next() throws Exception;

  /** The share handed out so far, from 0 to 1, or NaN if unknown. Asked from another thread. */
  default double progress() {
    return Double.NaN;
  }

  /** Called once, when no piece is being read any more, also after a failure. */
  @Override
  default void close() throws IOException {}

  /** One piece, read once, on one thread. */
  interface Split {
    void read(Output output) throws Exception;
  }

  static Splits of(List<? extends Split> splits) {
    Iterator<? extends Split> remaining = splits.iterator();
    return () -> remaining.hasNext() ? remaining.next() : null;
  }
}
