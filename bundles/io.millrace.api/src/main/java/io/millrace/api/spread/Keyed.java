package io.millrace.api.spread;

import io.millrace.api.Transform;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;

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
}
