package io.millrace.model.check;

import io.millrace.api.expression.Reference;
import io.millrace.model.job.Mention;
import io.millrace.model.plan.Value;
import io.millrace.model.yaml.Scalar;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Puts the usual names of rows in place of those that a component's Java uses for them. */
final class RowNames {
  private RowNames() {}

  static Value.Code codeOf(Scalar java, Map<String, String> usualNames) {
    String text = java.text();
    StringBuilder renamed = new StringBuilder();
    // From each of these offsets on, the new text is shifted against the old one by the value.
    NavigableMap<Integer, Integer> shifts = new TreeMap<>();
    int copied = 0;
    for (Reference reference : Mention.references(text)) {
      String usual = usualNames.get(reference.variable());
      if (usual != null) {
        renamed.append(text, copied, reference.start()).append(usual);
        copied = reference.start() + reference.variable().length();
        shifts.put(renamed.length(), copied - renamed.length());
      }
    }
    return new Value.Code(
        renamed.append(text, copied, text.length()).toString(),
        offset -> {
          Map.Entry<Integer, Integer> shift = shifts.floorEntry(offset);
          return java.positionOf(offset + (shift == null ? 0 : shift.getValue()));
        },
        null,
        Map.of());
  }
}
