package io.millrace.runtime.job;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Link;
import io.millrace.api.Sink;
import io.millrace.api.control.Trait;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Components that row links join. They run, commit and fail together. */
public final class Subjob {
  private final Map<String, Step<?>> steps = new LinkedHashMap<>();

  private final List<String> loops;

  Subjob(List<String> loops, List<Step<?>> steps) {
    this.loops = loops;
    for (Step<?> step : steps) {
      step.place(this.steps.size());
      this.steps.put(step.id(), step);
    }
  }

  /** Before a run, adds a component, or replaces the one of its ID. */
  public void put(Step<?> step) {
    Step<?> replaced = steps.put(step.id(), step);
    step.place(replaced == null ? steps.size() - 1 : replaced.place());
  }

  /** The components in the file's order. */
  public Collection<Step<?>> steps() {
    return steps.values();
  }

  /** The components for whose rows it is repeated, outermost first. */
  public List<String> loops() {
    return loops;
  }

  public boolean has(String id) {
    return steps.containsKey(id);
  }

  public Step<?> step(String id) {
    return requireNonNull(steps.get(id), id);
  }

  /** Whether one of its components has a trait. */
  public boolean has(Trait trait) {
    for (Step<?> step : steps.values()) {
      if (step.component().has(trait)) {
        return true;
      }
    }
    return false;
  }

  /** Each component after those that it reads, and sinks in the file's order where links allow. */
  public List<Step<?>> inFlowOrder() {
    Set<Step<?>> ordered = new LinkedHashSet<>();
    for (Step<?> step : steps.values()) {
      if (step.component() instanceof Sink) {
        addWithUpstream(step, ordered);
      }
    }
    for (Step<?> step : steps.values()) {
      addWithUpstream(step, ordered);
    }
    return new ArrayList<>(ordered);
  }

  /** A component and all whose rows reach it, in flow order. */
  public List<Step<?>> upTo(String id) {
    Set<Step<?>> ordered = new LinkedHashSet<>();
    addWithUpstream(requireNonNull(steps.get(id)), ordered);
    return new ArrayList<>(ordered);
  }

  private void addWithUpstream(Step<?> step, Set<Step<?>> ordered) {
    if (ordered.contains(step)) {
      return;
    }
    for (List<String> links : List.of(step.lookups(), step.inputs())) {
      for (String link : links) {
        addWithUpstream(requireNonNull(steps.get(Link.parse(link).component())), ordered);
      }
    }
    ordered.add(step);
  }
}
