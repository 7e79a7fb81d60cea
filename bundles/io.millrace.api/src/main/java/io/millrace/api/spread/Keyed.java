package io.millrace.api.spread;

import io.millrace.api.Transform;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import org.jspecify.annotations.Nullable;

/** A transform without lookups or rejects, in which rows of different keys never meet. */
public interface Keyed<S extends Record> extends Transform<S> {
  /** Whether there can be more than one key. */
  boolean hasKeys(S settings);

  /** Returns a number for each row that is the same for equal keys, in any process. */
  long[] hashes(S settings, Batch rows);

  /**
   * Returns the settings for an input that has one more column, last, which holds rising numbers.
   * Under them every output must end in that column, and be in its order, so that the results of
   * several tasks can be put into the order that one would have given.
   *
   * @param input without that column
   */
  S carrying(S settings, Schema input, String place);

  /** Returns the transform as two that together give exactly its result, or null if none do. */
  default @Nullable Halves<S> halves(S settings, Schema input) {
    return null;
  }

  /**
   * Two transforms with the same keys, so that fewer rows are shuffled.
   *
   * @param first the settings under which this transform reduces each part of the input, of which
   *     there is at least one
   * @param between the columns of those results
   * @param second merges them, under the settings of the whole
   */
  record Halves<S extends Record>(S first, Schema between, Keyed<S> second) {}
}
