package io.millrace.model.check;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows that reach a component.
 *
 * @param lookups by link as the job spells it
 */
record Inputs(Flow main, Map<String, Flow> lookups) {
  boolean doubtful() {
    boolean doubtful = main.doubtful();
    for (Flow lookup : lookups.values()) {
      doubtful |= lookup.doubtful();
    }
    return doubtful;
  }

  /** A source upstream whose columns only a run finds, if there is one. */
  @Nullable String unknownOrigin() {
    String origin = main.origin();
    for (Flow lookup : lookups.values()) {
      origin = origin == null ? lookup.origin() : origin;
    }
    return origin;
  }
}
