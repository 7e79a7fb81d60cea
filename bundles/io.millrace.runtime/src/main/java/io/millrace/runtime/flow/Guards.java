package io.millrace.runtime.flow;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Output;
import io.millrace.api.settings.ErrorSettings;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The checks between a subjob's last row and its commit, which keep a bad feed from doing harm. */
final class Guards {
  private Guards() {}

  static void check(List<Node> nodes) {
    for (Node node : nodes) {
      if (node.rejectedEveryRow() && !node.isLinked(Output.REJECT)) {
        long count = node.rowsRejected.get();
        throw ComponentFailure.of(
            node,
            (count == 1
                    ? "its only row was rejected: "
                    : "all " + count + " rows were rejected; one is ")
                + node.tally.errorMessage());
      }
    }
    for (Node node : nodes) {
      String target = node.context.discarded();
      if (target != null) {
        checkDiscarding(node, target);
      }
    }
  }

  private static void checkDiscarding(Node sink, String target) {
    ErrorSettings settings = sink.planned.errorSettings();
    if (sink.rowsIn.get() <= sink.rowsRejected.get() && !settings.allowEmpty()) {
      throw ComponentFailure.of(
          sink,
          "there is no row to write, so the rows of "
              + target
              + " are kept; set allowEmpty: true on "
              + sink.id()
              + " to empty it all the same");
    }
    long lost = 0;
    List<String> losers = new ArrayList<>();
    for (Node node : upstream(sink, new LinkedHashSet<>())) {
      if (node.rowsRejected.get() > 0
          && !node.isLinked(Output.REJECT)
          && node.planned.errorSettings().maxRejects() == null) {
        lost += node.rowsRejected.get();
        losers.add(node.id());
      }
    }
    if (lost > requireNonNullElse(settings.maxRejects(), 0L)) {
      throw ComponentFailure.of(
          sink,
          String.join(" and ", losers)
              + " rejected "
              + lost
              + (lost == 1 ? " row" : " rows")
              + ", so the rows of "
              + target
              + " are kept; mend the input, link "
              + losers.get(0)
              + ".reject, or set maxRejects");
    }
  }

  private static Set<Node> upstream(Node node, Set<Node> found) {
    if (found.add(node)) {
      for (Edge edge : node.inputs) {
        upstream(edge.producer(), found);
      }
    }
    return found;
  }
}
