package io.millrace.api.spread;

import io.millrace.api.Transform;
import io.millrace.api.data.Batch;

/** A transform that sorts, so that tasks can each sort a range of the keys. */
public interface Ordering<S extends Record> extends Transform<S> {
  /** Returns the rows of a small batch in order. */
  Batch sorted(S settings, Batch sample);

  /** Returns for each row how many of the sorted bounds come before it or equal it. */
  int[] ranges(S settings, Batch rows, Batch bounds);
}
