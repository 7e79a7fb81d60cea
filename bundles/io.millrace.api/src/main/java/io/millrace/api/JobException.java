package io.millrace.api;

import static java.util.Objects.requireNonNull;

/** A failure whose message is written for the user: what went wrong, where, and what to do. */
public class JobException extends RuntimeException {
  public JobException(String message) {
    super(message);
  }

  public JobException(String message, Throwable cause) {
    super(message, cause);
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
