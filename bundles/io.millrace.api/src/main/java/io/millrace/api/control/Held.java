package io.millrace.api.control;

import io.millrace.api.Component;
import java.util.Collection;

/**
 * What a component leaves for later subjobs that ends with the run, such as an open transaction. A
 * resumed run has to do without it, or make it again.
 */
public interface Held {
  /** The components whose work would be lost if the run ended now. */
  Collection<String> unsaved();

  /** Whether a resumed run has to repeat the subjob that made it. */
  default boolean isToBeRemade() {
    return false;
  }

  /** Whether it matters to a component that has yet to run. */
  default boolean mattersTo(Component<?> later) {
    return true;
  }
}
