package io.millrace.runtime.flow;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Output;
import io.millrace.api.Splits;
import java.io.IOException;
import java.util.List;

/**
 * Runs a subjob's stages one after another. Since any link can hold its rows, some stage can always
 * run, also where a flow forks and joins itself; the choice only keeps such waiting rare.
 */
final class Scheduler {
  private final Flow flow;
  private final List<Node> nodes;
  private long nextSplit;

  Scheduler(Flow flow, List<Node> nodes) {
    this.flow = flow;
    this.nodes = nodes;
  }

  void runToEnd() {
    do {
      advance();
    } while (replayHeldRows() || emitRemainingRows());
    for (Node node : nodes) {
      if (!node.isDone()) {
        throw new IllegalStateException(node.id() + " was never reached");
      }
    }
  }

  private void advance() {
    boolean moved = true;
    while (moved) {
      moved = false;
      for (Node node : nodes) {
        flow.checkNotStopped(node);
        long start = System.nanoTime();
        try {
          moved |= node.advance();
        } catch (Throwable e) {
          throw ComponentFailure.of(node.id(), e);
        }
        node.tally.busyNanos().addAndGet(System.nanoTime() - start);
      }
    }
  }

  private boolean replayHeldRows() {
    for (Node node : nodes) {
      for (Edge edge : node.inputs) {
        if (edge.canReplay()) {
          try (Splits rows = requireNonNull(edge.release()).replay(Output.MAIN)) {
            nextSplit = flow.runStage(new Stage(flow, edge.producer(), edge, rows, nextSplit));
          } catch (IOException e) {
            throw ComponentFailure.of(node.id(), e);
          }
          return true;
        }
      }
    }
    return false;
  }

  private boolean emitRemainingRows() {
    Node best = null;
    int leastCost = Integer.MAX_VALUE;
    for (Node node : nodes) {
      int cost = node.remaining() == null ? Integer.MAX_VALUE : Reach.ofOutputs(node).cost();
      if (cost < leastCost) {
        best = node;
        leastCost = cost;
      }
    }
    if (best == null) {
      return false;
    }
    nextSplit =
        flow.runStage(new Stage(flow, best, null, requireNonNull(best.remaining()), nextSplit));
    try {
      best.complete();
    } catch (Throwable e) {
      throw ComponentFailure.of(best.id(), e);
    }
    return true;
  }
}
