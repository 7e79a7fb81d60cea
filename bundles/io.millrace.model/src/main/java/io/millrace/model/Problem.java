package io.millrace.model;

import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A mistake in a job or project file. Its message shows no secret.
 *
 * @param component the ID of the component that it concerns, if any
 */
public record Problem(Position position, @Nullable String component, String message) {
  /** With its file named in another way, such as from the working directory. */
  public String spelt(Function<Path, String> fileName) {
    return fileName.apply(position.file())
        + ":"
        + position.line()
        + ":"
        + position.column()
        + ": "
        + message;
  }

  @Override
  public String toString() {
    return position + ": " + message;
  }
}
