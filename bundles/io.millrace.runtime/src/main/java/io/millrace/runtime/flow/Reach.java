package io.millrace.runtime.flow;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Output;
import io.millrace.api.control.Trait;
import io.millrace.runtime.job.Step;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How far rows would get if a stage ran now. */
final class Reach {
  private final Set<Edge> open = new HashSet<>();
  private final Set<Node> orderSensitive = new HashSet<>();
  private boolean hasSideEffects;
  private int closed;
  private boolean feedsLookup;
  private boolean oneThread;

  private Reach() {}

  static Reach ofOutputs(Node origin) {
    Reach reach = new Reach();
    reach.include(origin);
    reach.followOutputs(origin);
    return reach;
  }

  static Reach ofLink(Edge edge) {
    Reach reach = new Reach();
    reach.enter(edge);
    return reach;
  }

  private void followOutputs(Node node) {
    for (Map.Entry<String, List<Edge>> output : node.outputs.entrySet()) {
      boolean comesLater =
          node instanceof SinkNode && output.getKey().equals(Output.REJECT) != node.inputHasEnded();
      for (Edge edge : comesLater ? List.<Edge>of() : output.getValue()) {
        if (edge.isOpen()) {
          enter(edge);
        } else if (edge.consumer() != null) {
          closed++;
        }
      }
    }
  }

  private void enter(Edge edge) {
    Node reader = requireNonNull(edge.consumer());
    open.add(edge);
    include(reader);
    if (edge.lookup() == null) {
      followOutputs(reader);
    } else {
      feedsLookup = true;
    }
  }

  private void include(Node node) {
    Step<?> step = node.planned.step();
    oneThread |= node.planned.needsOneThread();
    hasSideEffects |= step.impureCall() != null;
    boolean loops = node instanceof TransformNode && step.component().has(Trait.INTERLEAVES_LOOPS);
    if (loops || step.impureCall() != null || step.readsSharedValues() || node.context.prints()) {
      orderSensitive.add(node);
    }
  }

  /** Whether a component could tell if another's side effects ran ahead of its own row. */
  boolean needsSingleRows() {
    return hasSideEffects && orderSensitive.size() > 1;
  }

  boolean isOpen(Edge edge) {
    return open.contains(edge);
  }

  boolean needsOneThread() {
    return oneThread;
  }

  /** Lower is better: few links that would have to hold rows, and lookups before their input. */
  int cost() {
    return closed == 0 ? 0 : 2 * closed - (feedsLookup ? 1 : 0);
  }
}
