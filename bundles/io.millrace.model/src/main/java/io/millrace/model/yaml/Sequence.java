package io.millrace.model.yaml;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A list.
 *
 * @param flow whether it is written in brackets
 */
public record Sequence(Span span, List<Node> items, boolean flow) implements Node {
  @Override
  public String kind() {
    return "a list";
  }

  @Override
  public List<@Nullable Object> toData() {
    List<@Nullable Object> data = new ArrayList<>();
    for (Node item : items) {
      data.add(item.toData());
    }
    return data;
  }
}
