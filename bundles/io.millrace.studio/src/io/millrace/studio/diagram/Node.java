package io.millrace.studio.diagram;

import io.millrace.api.Output;
import io.millrace.model.catalogue.ComponentType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A component as the canvas shows it.
 *
 * @param title its label, or else its ID
 * @param installed null if no installed bundle has its type
 * @param runs false if it is deactivated, or depends on a component that is
 * @param outputs those that a link may start from
 * @param condition its {@code when} expression
 */
public record Node(
    String id,
    String title,
    String type,
    @Nullable ComponentType installed,
    boolean active,
    boolean runs,
    List<String> outputs,
    @Nullable String condition) {
  /** The width and height of a component's icon. */
  public static final int SIZE = 48;

  public Item item() {
    return new Item.Component(id);
  }

  public boolean takesRows() {
    return installed == null || installed.role().hasInput();
  }

  /** The setting that lists its lookups, if it takes any. */
  public @Nullable String lookupsKey() {
    return installed == null ? null : installed.lookupsKey();
  }

  public boolean hasRejects() {
    return outputs.contains(Output.REJECT);
  }

  public List<String> regularOutputs() {
    return outputs.stream().filter(output -> !output.equals(Output.REJECT)).toList();
  }
}
