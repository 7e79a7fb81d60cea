package io.millrace.model;

import org.jspecify.annotations.Nullable;

/**
 * A mistake in a job or project file. Its message shows no secret.
 *
 * @param component the ID of the component that it concerns, if any
 */
public record Problem(Position position, @Nullable String component, String message) {
  @Override
  public String toString() {
    return position + ": " + message;
  }
}
