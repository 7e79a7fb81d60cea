package io.millrace.runtime.flow;

import io.millrace.api.JobException;
import io.millrace.runtime.state.Failures;

/** Why a subjob failed, and in which component. */
public final class ComponentFailure extends RuntimeException {
  private final String component;
  private final Throwable reason;

  private ComponentFailure(String component, Throwable reason) {
    super(null, reason, true, false);
    this.component = component;
    this.reason = reason;
  }

  /** Blames a component, unless the failure only passed through it from further down the flow. */
  public static ComponentFailure of(String component, Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof ComponentFailure blamed) {
        return blamed;
      }
    }
    return new ComponentFailure(component, failure);
  }

  static ComponentFailure of(Node node, String message) {
    return new ComponentFailure(node.id(), new JobException(message));
  }

  static ComponentFailure afterCommit(String component, Exception failure) {
    String message = "the outputs did commit, but then: " + Failures.describe(failure);
    return of(component, new JobException(message, failure));
  }

  public String component() {
    return component;
  }

  public Throwable reason() {
    return reason;
  }

  @Override
  public String getMessage() {
    return component + ": " + Failures.describe(reason);
  }
}
