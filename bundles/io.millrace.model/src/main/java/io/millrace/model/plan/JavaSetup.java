package io.millrace.model.plan;

import io.millrace.model.Position;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a job's Java is compiled with.
 *
 * @param talend whether it sees values as Talend's Java does
 * @param jars as absolute paths
 */
public record JavaSetup(boolean talend, List<Import> imports, List<Path> jars) {
  public static final JavaSetup PLAIN = new JavaSetup(false, List.of(), List.of());

  /**
   * What follows Java's {@code import}, such as {@code java.io.*}.
   *
   * @param component null for one of the job or the project
   */
  public record Import(String name, Position position, @Nullable String component) {}
}
