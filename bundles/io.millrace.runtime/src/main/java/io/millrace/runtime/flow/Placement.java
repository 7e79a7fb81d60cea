package io.millrace.runtime.flow;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Component;
import io.millrace.api.Link;
import io.millrace.api.Sink;
import io.millrace.api.control.Trait;
import io.millrace.api.data.Column;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.spread.Divisible;
import io.millrace.api.spread.Keyed;
import io.millrace.api.spread.Ordering;
import io.millrace.api.spread.Shareable;
import io.millrace.runtime.engine.Workers;
import io.millrace.runtime.job.Step;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides which components of a subjob an engine's tasks run, and says why the others stay on the
 * driver. Tasks run a source that can be divided and what follows it, for as long as they can.
 */
final class Placement {
  static final String ON_THE_DRIVER = "one task, on the driver, since ";

  private final Flow flow;
  private final List<Step<?>> steps;
  private final Map<String, Region> regions = new HashMap<>();
  private final boolean hasSideEffects;
  private @Nullable Workers workers;

  Placement(Flow flow, List<Step<?>> steps) {
    this.flow = flow;
    this.steps = steps;
    hasSideEffects = steps.stream().anyMatch(step -> step.impureCall() != null);
  }

  /** Returns the node of a transform or sink that tasks may run, or null if it stays here. */
  @Nullable Node place(Planned<?> planned) {
    Step<?> step = planned.step();
    Region region = step.inputs().size() == 1 ? regions.get(producer(step.inputs().get(0))) : null;
    String obstacle = obstacle(planned, region);
    if (obstacle != null) {
      stay(step, obstacle);
      return null;
    }
    if (step.component() instanceof Sink) {
      SinkNode sink = new SinkNode(planned, flow);
      sink.offer(requireNonNull(region).workers());
      return sink;
    }
    RemoteNode node = new RemoteNode(planned, flow, requireNonNull(region));
    region.add(node);
    regions.put(step.id(), region);
    return node;
  }

  /** Has tasks read an open source, if they can. */
  void place(SourceNode source) throws Exception {
    Step<?> step = source.planned.step();
    if (!(step.component() instanceof Divisible)
        || !(source.rows() instanceof Divisible.Whole whole)) {
      stay(step, "its rows cannot be divided");
      return;
    }
    if (workers == null) {
      workers = flow.shared().own(requireNonNull(flow.run().engine()).open(flow.run(), steps));
      flow.onCancel(workers::cancel);
    }
    String obstacle =
        Stream.of(
                workers.obstacle(),
                ownObstacle(source.planned),
                whole.obstacle(workers.where() == Shareable.Tasks.ELSEWHERE))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    if (obstacle != null) {
      stay(step, obstacle);
      return;
    }
    Region region = new Region(flow, source, workers);
    regions.put(step.id(), region);
    source.divide(region);
  }

  private void stay(Step<?> step, String reason) {
    flow.run().note(step.id() + ": " + ON_THE_DRIVER + reason);
  }

  private @Nullable String obstacle(Planned<?> planned, @Nullable Region region) {
    Step<?> step = planned.step();
    Component<?> component = step.component();
    if (!component.has(Trait.STATELESS)
        && !(component instanceof Shareable)
        && !(component instanceof Keyed)
        && !(component instanceof Ordering)) {
      return step.type() + " cannot be distributed";
    } else if (step.inputs().size() > 1) {
      return "it has several inputs";
    }
    String own = ownObstacle(planned);
    if (own != null || region == null) {
      return own != null ? own : "its input is there";
    }
    if (hasSideEffects && (readers(step.id()) > 1 || readers(producer(step.inputs().get(0))) > 1)) {
      return "Java with side effects must see the flow's branches row by row";
    }
    for (String link : step.lookups()) {
      if (waitsFor(producer(link), region, new HashSet<>())) {
        return "its lookup " + link + " cannot be read before its input";
      }
    }
    return null;
  }

  private static @Nullable String ownObstacle(Planned<?> planned) {
    Step<?> step = planned.step();
    if (step.impureCall() != null) {
      return "it uses " + step.impureCall();
    } else if (planned.needsOneThread()) {
      return "it needs all rows in order";
    } else if (step.readsSharedValues() || !planned.recording().isPortable()) {
      return "it uses values that only the driver has";
    }
    for (Schema schema : planned.schemas()) {
      for (Column column : schema.columns()) {
        if (column.type().kind() == Kind.OBJECT) {
          return "column " + column.name() + " holds Java objects";
        }
      }
    }
    return null;
  }

  private long readers(String component) {
    return steps.stream()
        .flatMap(Placement::links)
        .filter(link -> producer(link).equals(component))
        .count();
  }

  /** Whether a component may be unable to end until a region has. */
  private boolean waitsFor(String component, Region region, Set<String> seen) {
    if (!seen.add(component)) {
      return false;
    }
    Region own = regions.get(component);
    Step<?> step = flow.node(component).planned.step();
    if (region.equals(own) || step.component() instanceof Sink) {
      return true;
    }
    Stream<String> needed =
        own == null ? links(step) : own.lookups().stream().map(edge -> edge.producer().id());
    return needed.anyMatch(link -> waitsFor(producer(link), region, seen));
  }

  private static Stream<String> links(Step<?> step) {
    return Stream.concat(step.inputs().stream(), step.lookups().stream());
  }

  private static String producer(String link) {
    return Link.parse(link).component();
  }
}
