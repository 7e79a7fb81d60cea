package io.millrace.runtime.job;

import org.jspecify.annotations.Nullable;

/**
 * A context parameter of a job that may change it, as generated code reads and assigns it.
 *
 * @param <T> the class in which the job's Java sees it
 */
public abstract class Variable<T> {
  /** Assigned only as {@code assign().value}. */
  public @Nullable T value;

  protected Variable() {}

  public abstract @Nullable T get();

  /** Announces that {@link #value} is about to be assigned. */
  public abstract Variable<T> assign();
}
