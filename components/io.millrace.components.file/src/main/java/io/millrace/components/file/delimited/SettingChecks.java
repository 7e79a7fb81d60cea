package io.millrace.components.file.delimited;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Planner;
import java.util.ArrayList;
import java.util.List;

/** What the input and the output check alike when a job is planned. */
final class SettingChecks {
  private static final List<String> DIALECT =
      List.of("separator", "quote", "escape", "lineSeparator", "nullText");

  private SettingChecks() {}

  /** Whether the dialect's settings and these others have their final values. */
  static boolean areKnown(Planner planner, String... others) {
    List<String> keys = new ArrayList<>(DIALECT);
    keys.addAll(List.of(others));
    for (String key : keys) {
      if (!planner.isKnown(key)) {
        return false;
      }
    }
    return true;
  }

  /** Reports a refusal whose message starts with the setting's key. */
  static void report(IllegalArgumentException refusal, Planner planner) {
    String message = requireNonNull(refusal.getMessage());
    planner.problem(message, message.substring(0, message.indexOf(' ')));
  }
}
