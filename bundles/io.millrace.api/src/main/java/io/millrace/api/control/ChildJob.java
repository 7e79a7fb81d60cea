package io.millrace.api.control;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A call of another job of the project.
 *
 * @param contextSet null for the caller's, if the child has one of that name
 * @param passContext whether each parameter that both jobs have takes the caller's value
 * @param context values for the child's parameters, which lie over all others
 */
public record ChildJob(
    String name, @Nullable String contextSet, boolean passContext, Map<String, String> context) {
  /** The key under which a component's settings hold {@link #context}. */
  public static final String CONTEXT_KEY = "context";

  /**
   * How a child job ended.
   *
   * @param exitCode as a run of it alone would have
   * @param error its first failure, if it had one
   */
  public record Outcome(int exitCode, @Nullable String error) {}
}
