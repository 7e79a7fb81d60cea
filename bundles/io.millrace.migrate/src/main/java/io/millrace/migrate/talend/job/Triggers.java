package io.millrace.migrate.talend.job;

import io.millrace.migrate.Entries;
import io.millrace.migrate.talend.item.Link;
import java.util.ArrayList;
import java.util.List;

/** Writes the links that start a node's subjob. */
final class Triggers {
  private Triggers() {}

  /**
   * Links from deactivated nodes are left out, since Talend then starts their targets by itself.
   */
  static void write(Step step, Entries keys) {
    List<String> after = new ArrayList<>();
    List<String> onError = new ArrayList<>();
    int starters = 0;
    for (Link link : step.links()) {
      Step source = step.job().step(link.source());
      if (link.carriesRows() && source.givesRows()) {
        continue;
      }
      switch (link.connector()) {
        case "SUBJOB_ERROR" -> onError.add(source.anchor());
        case "COMPONENT_ERROR" ->
            onError.add(
                source.anchor() + (source.anchor().equals(source.id()) ? ".component" : ""));
        case "SUBJOB_OK", "PARALLELIZE" -> after.add(source.anchor());
        case "SYNCHRONIZE" -> after.addAll(branches(source));
        case "RUN_IF" -> {
          after.add(source.anchor());
          keys.set("when", step.values().java(link.parameters().get("CONDITION")));
        }
        default -> {
          if (link.iterates() && source.loopId() != null) {
            keys.set("forEach", source.loopId());
            keys.set(
                "parallel",
                link.parameters().is("ENABLE_PARALLEL")
                    ? step.values().of(link.parameters().get("NUMBER_PARALLEL"))
                    : null);
          } else {
            // The file's order already puts a chain of actions ahead of other subjobs.
            after.add(source.anchor() + (source.givesRows() ? ".component" : ""));
          }
        }
      }
      starters += link.connector().endsWith("_ERROR") ? 0 : 1;
    }
    if (starters + Math.min(1, onError.size()) > 1) {
      step.todo(
          "Talend starts it once for each of its triggers, and Millrace only when all have fired; keep one, or copy the subjob");
    }
    keys.set("after", after.size() == 1 ? after.get(0) : after)
        .set("onError", onError.size() == 1 ? onError.get(0) : onError);
  }

  private static List<String> branches(Step fork) {
    List<String> ids =
        fork.job().design().outOf(fork.node()).stream()
            .filter(link -> link.connector().equals("PARALLELIZE"))
            .map(link -> fork.job().step(link.target()))
            .filter(branch -> branch.node().isActive())
            .map(Step::id)
            .toList();
    return ids.isEmpty() ? List.of(fork.id()) : ids;
  }
}
