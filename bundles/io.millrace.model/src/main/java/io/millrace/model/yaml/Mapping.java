package io.millrace.model.yaml;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keys with values, in the file's order. Of a repeated key it has the first.
 *
 * @param flow whether it is written in braces
 */
public record Mapping(Span span, Map<String, Pair> byKey, boolean flow) implements Node {
  public Collection<Pair> pairs() {
    return byKey.values();
  }

  public @Nullable Node get(String key) {
    Pair pair = byKey.get(key);
    return pair == null ? null : pair.value();
  }

  @Override
  public String kind() {
    return "keys with values";
  }

  @Override
  public Map<String, @Nullable Object> toData() {
    Map<String, @Nullable Object> data = new LinkedHashMap<>();
    for (Pair pair : pairs()) {
      data.put(pair.name(), pair.value().toData());
    }
    return data;
  }
}
