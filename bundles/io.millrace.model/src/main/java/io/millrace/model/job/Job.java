package io.millrace.model.job;

import io.millrace.model.yaml.Scalar;
import io.millrace.model.yaml.YamlFile;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A job file as far as it could be read, mistakes and all.
 *
 * @param name the file's own name if it states none
 * @param timeZone the job's, or else the project's
 * @param statistics the option of each component that does not state its own
 * @param components by ID, in the file's order
 * @param layout where the studio draws each component that has a place
 */
public record Job(
    YamlFile file,
    String name,
    @Nullable String description,
    @Nullable Scalar timeZone,
    boolean statistics,
    JavaKeys java,
    Contexts contexts,
    Map<String, JobComponent> components,
    List<Note> notes,
    Map<String, Point> layout) {

  /** The top-level keys, in the order in which they are written. */
  public static final List<String> KEYS =
      List.of(
          "format",
          "job",
          "description",
          "timeZone",
          "statistics",
          "java",
          "context",
          "contexts",
          "components",
          "notes",
          "layout");

  /** A place on the canvas, or a width and a height. */
  public record Point(int x, int y) {
    /** Reads a list of two whole numbers, as {@link Node#toData} gives it; or returns null. */
    public static @Nullable Point of(@Nullable Object data) {
      return data instanceof List<?> pair
              && pair.size() == 2
              && pair.get(0) instanceof String x
              && pair.get(1) instanceof String y
              && (x + "," + y).matches("-?[0-9]{1,9},-?[0-9]{1,9}")
          ? new Point(Integer.parseInt(x), Integer.parseInt(y))
          : null;
    }
  }

  /** A text on the canvas. */
  public record Note(String text, @Nullable Point at, @Nullable Point size) {}
}
