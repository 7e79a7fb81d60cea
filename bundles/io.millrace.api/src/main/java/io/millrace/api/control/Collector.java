package io.millrace.api.control;

import io.millrace.api.Source;
import io.millrace.api.data.Batch;

/**
 * A source that makes a row at the end of each iteration of the loop that its {@code forEach}
 * names. Its subjob runs once, after that loop. {@link Control#gathered} gives the rows back.
 */
public interface Collector<S extends Record> extends Source<S> {
  /** Returns the row for the iteration in which the settings were built. */
  Batch collect(S settings);
}
