package io.millrace.components.spark;

import static java.util.Objects.requireNonNull;

import io.millrace.support.text.Json;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Map;

/** What a {@link Journal} says of its commit. */
record CommitPlan(
    Commit.Kind kind, WorkNames names, Map<String, String> partition, Map<String, String> facts) {
  /** JSON in hexadecimal, since Spark blanks out a property that has a word such as url in it. */
  String encode() {
    String json =
        Json.format(
            Json.object(
                "kind", kind.name(),
                "claim", names.token(),
                "day", names.day(),
                "partition", partition,
                "facts", facts));
    return HexFormat.of().formatHex(json.getBytes(StandardCharsets.UTF_8));
  }

  @SuppressWarnings("unchecked")
  static CommitPlan decode(String text, String table) {
    String json = new String(HexFormat.of().parseHex(text), StandardCharsets.UTF_8);
    Map<String, Object> plan = (Map<String, Object>) requireNonNull(Json.parse(json));
    return new CommitPlan(
        Commit.Kind.valueOf(String.valueOf(plan.get("kind"))),
        new WorkNames(
            table,
            String.valueOf(plan.get("claim")),
            Long.parseLong(String.valueOf(plan.get("day")))),
        (Map<String, String>) requireNonNull(plan.get("partition")),
        (Map<String, String>) requireNonNull(plan.get("facts")));
  }
}
