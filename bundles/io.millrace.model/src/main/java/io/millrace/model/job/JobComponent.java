package io.millrace.model.job;

import io.millrace.api.control.Catcher;
import io.millrace.api.control.Collector;
import io.millrace.api.control.Trait;
import io.millrace.model.Position;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.yaml.Keys;
import io.millrace.model.yaml.Pair;
import io.millrace.model.yaml.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One component of a job file.
 *
 * @param typeName empty if the file states none
 * @param type null if no such component is installed
 * @param active false if the file says {@code active: false}
 * @param wires the links and triggers that end here, whether or not their sources exist
 * @param keys its settings and its other keys
 */
public record JobComponent(
    String id,
    Pair node,
    String typeName,
    @Nullable ComponentType type,
    @Nullable String label,
    boolean active,
    List<Wire> wires,
    @Nullable Scalar when,
    ComponentOptions options,
    Keys keys) {

  /** The keys that every component may have, in the order in which they are written. */
  public static final List<String> KEYS =
      List.of(
          "type",
          "label",
          "active",
          "todo",
          "from",
          "after",
          "onError",
          "forEach",
          "parallel",
          "when",
          "statistics",
          "alias",
          "rowNames");

  /** What {@link #isId} asks for, in words. */
  public static final String ID_RULE =
      "must start with a letter or '_', and go on with letters, digits, '_' or '-'";

  private static final Pattern ID = Pattern.compile("[\\p{L}_][\\p{L}\\p{Nd}_-]*");

  /** Whether a text can name a component or a context parameter. */
  public static boolean isId(String text) {
    return ID.matcher(text).matches();
  }

  public boolean has(Trait trait) {
    return type != null && type.component().has(trait);
  }

  public boolean isCatcher() {
    return type != null && type.component() instanceof Catcher;
  }

  /** Whether its {@code forEach} gives it rows, rather than repeating its subjob. */
  public boolean isCollector() {
    return type != null && type.component() instanceof Collector;
  }

  public Position position() {
    return node.key().position();
  }

  public List<Wire> wires(Wire.Type wanted) {
    List<Wire> found = new ArrayList<>();
    for (Wire wire : wires) {
      if (wire.type() == wanted) {
        found.add(wire);
      }
    }
    return found;
  }
}
