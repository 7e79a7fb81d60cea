package io.millrace.model.yaml;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The pairs of a mapping whose keys are fixed, by the key that each stands for. */
public record Keys(Map<String, Pair> pairs) {
  public @Nullable Node get(String key) {
    Pair pair = pairs.get(key);
    return pair == null ? null : pair.value();
  }
}
