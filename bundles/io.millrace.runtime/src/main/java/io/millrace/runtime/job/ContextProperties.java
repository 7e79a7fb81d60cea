package io.millrace.runtime.job;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The context parameters by name and as text: what {@code context} by itself is in a job's Java.
 */
public interface ContextProperties {
  /** Returns the value as a macro would give it, or null if there is no such parameter. */
  @Nullable String getProperty(String name);

  /** Reads the text as the parameter's type. */
  void setProperty(String name, String text);

  boolean containsKey(String name);

  Set<String> stringPropertyNames();
}
