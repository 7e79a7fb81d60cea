package io.millrace.model.yaml;

import io.millrace.model.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A part of a YAML file, with its place. Scalars keep their text: nothing is guessed from it. */
public sealed interface Node permits Scalar, Sequence, Mapping {
  Span span();

  default Position position() {
    return span().source().positionOf(span().start());
  }

  /** Whether it is an unquoted {@code null} or {@code ~}, or nothing at all. */
  default boolean isNull() {
    return false;
  }

  /** What a message calls a node of this kind. */
  String kind();

  /** Returns the node that keys and list indexes lead to, if there is one. */
  default @Nullable Node at(List<?> path) {
    Node node = this;
    for (Object step : path) {
      if (node instanceof Mapping mapping && step instanceof String key) {
        node = mapping.get(key);
      } else if (node instanceof Sequence list && step instanceof Integer index) {
        node = index >= 0 && index < list.items().size() ? list.items().get(index) : null;
      } else {
        return null;
      }
    }
    return node;
  }

  /** Returns the content as ordered maps, lists, strings and nulls. */
  @Nullable Object toData();
}
