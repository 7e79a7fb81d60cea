package io.millrace.runtime.job;

import org.jspecify.annotations.Nullable;

/** The values of a run, as generated code reads them. A method's {@code key} is for messages. */
public interface Scope {
  /** Expands a setting's macros. */
  String text(String key, String template);

  /** Expands the macros of SQL, each of which must give a plain identifier or number. */
  String sql(String key, String template);

  /** Expands a setting's macros and reads the result as the setting's type. */
  <T> T value(String key, Class<T> type, String template);

  /** The same for a number with bounds. */
  <T extends Number> T number(String key, Class<T> type, String template, long min, long max);

  /** Returns a context parameter's value. */
  @Nullable Object context(String name);

  /** Returns a counter, {@code ERROR_MESSAGE}, or a column of the row that forEach is at. */
  @Nullable Object global(String component, String name);
}
