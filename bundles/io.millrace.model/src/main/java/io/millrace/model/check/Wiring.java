package io.millrace.model.check;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.DataType;
import io.millrace.model.Problems;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.job.Job;
import io.millrace.model.job.JobComponent;
import io.millrace.model.job.Wire;
import io.millrace.model.plan.Subjob;
import io.millrace.model.plan.Triggers;
import io.millrace.model.plan.Value;
import io.millrace.model.yaml.Scalar;
import io.millrace.support.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks links and triggers, and finds what is left out and which components form a subjob. */
final class Wiring {
  private final Job job;
  private final Problems problems;
  private final List<JobComponent> flowOrder = new ArrayList<>();
  private final Set<String> leftOut = new LinkedHashSet<>();
  private final List<List<JobComponent>> groups;

  Wiring(Job job, Problems problems) {
    this.job = job;
    this.problems = problems;
    List<JobComponent> components = List.copyOf(job.components().values());
    Ordering ordering = Ordering.of(rowSources(components));
    for (int index : ordering.order()) {
      flowOrder.add(components.get(index));
    }
    groups = leaveOut();
    for (List<Integer> cycle : ordering.cycles()) {
      reportCycle(cycle.stream().map(components::get).toList());
    }
    for (JobComponent component : components) {
      checkWires(component, problemsOf(component));
    }
  }

  /** Every component, each after those that it takes rows from. */
  List<JobComponent> flowOrder() {
    return flowOrder;
  }

  Set<String> leftOut() {
    return leftOut;
  }

  /** Where a component's problems go: nowhere, if it does not run. */
  Problems problemsOf(JobComponent component) {
    return leftOut.contains(component.id()) ? new Problems() : problems.about(component.id());
  }

  /** Orders the subjobs, and reports triggers that allow no order. */
  List<Subjob> subjobs() {
    return new SubjobOrder(List.copyOf(job.components().keySet()), groups, problems).subjobs();
  }

  Triggers triggersOf(String id) {
    JobComponent component = requireNonNull(job.components().get(id));
    List<String> forEach = sources(component, Wire.Type.FOR_EACH);
    Scalar when = component.when();
    Scalar parallel = component.options().parallel();
    List<String> onError = sources(component, Wire.Type.ON_ERROR);
    List<String> onComponentError = new ArrayList<>();
    for (Wire wire : component.wires(Wire.Type.ON_ERROR)) {
      if (wire.isOnComponent() && onError.remove(wire.source().component())) {
        onComponentError.add(wire.source().component());
      }
    }
    return new Triggers(
        sources(component, Wire.Type.AFTER),
        onError,
        onComponentError,
        when == null
            ? null
            : new Value.Code(when.text(), when::positionOf, DataType.BOOLEAN, Map.of()),
        forEach.isEmpty() ? null : forEach.get(0),
        parallel == null ? null : parallel.text());
  }

  private List<String> sources(JobComponent component, Wire.Type type) {
    List<String> ids = new ArrayList<>();
    for (Wire wire : component.wires(type)) {
      if (!leftOut.contains(wire.source().component())) {
        ids.add(wire.source().component());
      }
    }
    return ids;
  }

  private static List<Set<Integer>> rowSources(List<JobComponent> components) {
    Map<String, Integer> indexes = new HashMap<>();
    for (JobComponent component : components) {
      indexes.put(component.id(), indexes.size());
    }
    List<Set<Integer>> sources = new ArrayList<>();
    for (JobComponent component : components) {
      Set<Integer> own = new LinkedHashSet<>();
      for (Wire wire : component.wires()) {
        Integer source = indexes.get(wire.source().component());
        if (wire.type().carriesRows() && source != null) {
          own.add(source);
        }
      }
      sources.add(own);
    }
    return sources;
  }

  /** Fills {@link #leftOut}, and returns the subjobs of the other components. */
  private List<List<JobComponent>> leaveOut() {
    while (true) {
      for (JobComponent component : flowOrder) {
        if (!component.active() || lacksRows(component)) {
          leftOut.add(component.id());
        }
      }
      int before = leftOut.size();
      List<List<JobComponent>> remaining = groupByRows();
      for (List<JobComponent> group : remaining) {
        if (neverStarts(group)) {
          group.forEach(member -> leftOut.add(member.id()));
        }
      }
      if (leftOut.size() == before) {
        return remaining;
      }
    }
  }

  private boolean lacksRows(JobComponent component) {
    for (Wire wire : component.wires()) {
      if (wire.type().carriesRows() && leftOut.contains(wire.source().component())) {
        return true;
      }
    }
    return false;
  }

  /** A clean-up that follows a load must not run because the load was deactivated. */
  private boolean neverStarts(List<JobComponent> group) {
    boolean handlesErrors = false;
    boolean errorPossible = false;
    for (JobComponent member : group) {
      for (Wire wire : member.wires()) {
        boolean silent = leftOut.contains(wire.source().component());
        if (wire.type() == Wire.Type.ON_ERROR) {
          handlesErrors = true;
          errorPossible |= !silent;
        } else if (silent) {
          return true;
        }
      }
    }
    return handlesErrors && !errorPossible;
  }

  private List<List<JobComponent>> groupByRows() {
    Map<String, String> leaders = new HashMap<>();
    for (JobComponent component : flowOrder) {
      for (Wire wire : component.wires()) {
        if (wire.type().carriesRows() && !leftOut.contains(component.id())) {
          String own = leader(leaders, component.id());
          String other = leader(leaders, wire.source().component());
          if (!own.equals(other)) {
            leaders.put(own, other);
          }
        }
      }
    }
    Map<String, List<JobComponent>> byLeader = new LinkedHashMap<>();
    for (JobComponent component : flowOrder) {
      if (!leftOut.contains(component.id())) {
        byLeader
            .computeIfAbsent(leader(leaders, component.id()), leader -> new ArrayList<>())
            .add(component);
      }
    }
    return List.copyOf(byLeader.values());
  }

  private static String leader(Map<String, String> leaders, String id) {
    String leader = id;
    for (String next = leaders.get(id); next != null; next = leaders.get(next)) {
      leader = next;
    }
    return leader;
  }

  private void reportCycle(List<JobComponent> cycle) {
    JobComponent first = cycle.get(0);
    String source = cycle.get(1 % cycle.size()).id();
    StringBuilder way = new StringBuilder(first.id());
    for (int index = cycle.size() - 1; index >= 0; index--) {
      way.append(" -> ").append(cycle.get(index).id());
    }
    for (Wire wire : first.wires()) {
      if (wire.type().carriesRows() && wire.source().component().equals(source)) {
        problemsOf(first).add(wire.node().position(), "rows would go round in a circle: " + way);
        return;
      }
    }
  }

  private void checkWires(JobComponent component, Problems own) {
    Set<String> seen = new HashSet<>();
    for (Wire wire : component.wires()) {
      String id = wire.source().component();
      if (!job.components().containsKey(id)) {
        List<String> others = new ArrayList<>(job.components().keySet());
        others.remove(component.id());
        own.add(wire.node().position(), unknownSource(wire, others));
      } else if (!wire.type().carriesRows()
          && !wire.node().text().equals(id)
          && !wire.isOnComponent()) {
        own.add(
            wire.node().position(),
            "'" + wire.type().key() + "' takes the ID of a component, without an output");
      } else if (!seen.add(wire.type() + " " + wire.source())) {
        own.add(wire.node().position(), "'" + wire.source() + "' is listed twice");
      }
    }
    ComponentType type = component.type();
    if (type != null) {
      checkRole(component, type, own);
    }
  }

  private static String unknownSource(Wire wire, List<String> ids) {
    String text = wire.node().text();
    if (text.contains("${")) {
      return "a link cannot hold a macro; use 'when' to choose between subjobs";
    }
    if (text.contains(",")) {
      return "several IDs go in brackets: [" + text + "]";
    }
    String id = wire.source().component();
    return "there is no component '" + id + "'" + Names.hint(id, ids);
  }

  private static void checkRole(JobComponent component, ComponentType type, Problems own) {
    if (component.isCollector() && component.wires(Wire.Type.FOR_EACH).isEmpty()) {
      own.add(
          component.position(),
          "'" + component.id() + "' needs 'forEach', the loop whose iterations it turns into rows");
    }
    List<Wire> from = component.wires(Wire.Type.ROW);
    if (type.role().hasInput() && from.isEmpty()) {
      own.add(
          component.position(),
          "'" + component.id() + "' needs 'from', the component whose rows it takes");
    } else if (!type.role().hasInput() && !from.isEmpty()) {
      own.add(
          from.get(0).node().position(),
          type.name() + " takes no rows; use 'after' or 'forEach' in place of 'from'");
    } else if (from.size() > 1 && !type.manyInputs()) {
      own.add(from.get(1).node().position(), type.name() + " takes the rows of only one link");
    }
  }
}
