package io.millrace.components.core.log;

import io.millrace.api.Rejects;
import io.millrace.api.data.Batch;
import java.io.IOException;

/**
 * One format of {@link LogRow}.
 *
 * @param <T> a batch turned into text
 */
interface Layout<T> {
  default void begin() {}

  /** Called on many threads at once. */
  T render(Batch batch, Rejects rejects) throws IOException;

  /** Called in the rows' order. */
  void print(T rendered);

  /** Prints what was held back. */
  default void end() {}
}
