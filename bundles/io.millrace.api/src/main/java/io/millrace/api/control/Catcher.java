package io.millrace.api.control;

import io.millrace.api.Source;
import io.millrace.api.data.Batch;
import org.jspecify.annotations.Nullable;

/**
 * A source of rows about the run itself. Its subjob runs last, also after a failure, if it has any
 * row. {@link Control#gathered} gives the rows back.
 */
public interface Catcher<S extends Record> extends Source<S> {
  /** Returns the row for an event, or null to pass it over. Calls never overlap. */
  @Nullable Batch rowOf(S settings, Event event);
}
