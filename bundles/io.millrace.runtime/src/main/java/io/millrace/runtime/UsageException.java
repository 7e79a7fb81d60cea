package io.millrace.runtime;

import io.millrace.api.JobException;

/** A wrong call: nothing has run, and the exit status is 2. */
public final class UsageException extends JobException {
  public UsageException(String message) {
    super(message);
  }
}
