package io.millrace.model.plan;

import io.millrace.model.Position;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A component's call of a child job.
 *
 * @param file as an absolute path
 * @param context what it gives the child's parameters, by their names
 */
public record Call(
    String component,
    String name,
    Path file,
    Position position,
    @Nullable String contextSet,
    Map<String, Argument> context) {
  /**
   * A value for a child's parameter.
   *
   * @param text null if only a run knows it
   */
  public record Argument(Position position, @Nullable String text) {}
}
