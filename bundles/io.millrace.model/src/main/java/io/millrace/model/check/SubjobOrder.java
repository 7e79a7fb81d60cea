package io.millrace.model.check;

import static java.util.Objects.requireNonNull;

import io.millrace.api.control.Trait;
import io.millrace.model.Problems;
import io.millrace.model.job.JobComponent;
import io.millrace.model.job.Wire;
import io.millrace.model.plan.Subjob;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** Puts subjobs in the order in which they run, each loop right after the source of its rows. */
final class SubjobOrder {
  private record Trigger(JobComponent target, Wire wire, Group source) {
    /** Whether it makes the subjob part of a loop. */
    boolean repeats() {
      return wire.type() == Wire.Type.FOR_EACH && !target.isCollector();
    }
  }

  /** The parts of a run. A subjob is in the latest one that any subjob which it follows is in. */
  private enum Phase {
    FIRST,
    MAIN,
    LAST,
    CATCHING;

    static Phase of(JobComponent component) {
      if (component.isCatcher()) {
        return CATCHING;
      }
      return component.has(Trait.RUNS_FIRST) ? FIRST : component.has(Trait.RUNS_LAST) ? LAST : MAIN;
    }
  }

  private static final class Group {
    final List<JobComponent> members;
    final List<Trigger> triggers = new ArrayList<>();
    List<String> loops = List.of();
    Phase phase = Phase.MAIN;

    Group(List<JobComponent> members) {
      this.members = members;
    }

    /** Of the subjobs that wait for no other, the lowest runs next. */
    int rank() {
      boolean eager = false;
      for (Trigger trigger : triggers) {
        eager |= trigger.wire().isOnComponent();
      }
      return 2 * phase.ordinal() + (eager ? 0 : 1);
    }

    Subjob subjob() {
      List<String> ids = new ArrayList<>();
      for (JobComponent member : members) {
        ids.add(member.id());
      }
      return new Subjob(ids, loops);
    }
  }

  private final Problems problems;
  private final List<Group> inFileOrder;
  private final Map<String, Group> groupOf = new HashMap<>();

  /**
   * Finds the triggers between groups of components.
   *
   * @param ids all components, in the file's order
   */
  SubjobOrder(List<String> ids, List<List<JobComponent>> groups, Problems problems) {
    this.problems = problems;
    for (List<JobComponent> members : groups) {
      Group group = new Group(members);
      for (JobComponent member : members) {
        groupOf.put(member.id(), group);
      }
    }
    Set<Group> ordered = new LinkedHashSet<>();
    for (String id : ids) {
      Group group = groupOf.get(id);
      if (group != null && ordered.add(group)) {
        findTriggers(group);
      }
    }
    inFileOrder = List.copyOf(ordered);
  }

  List<Subjob> subjobs() {
    List<List<Group>> singles = new ArrayList<>();
    for (Group group : inFileOrder) {
      singles.add(List.of(group));
    }
    Ordering ordering = order(singles);
    for (List<Integer> cycle : ordering.cycles()) {
      reportCycle(cycle.stream().map(singles::get).toList());
    }
    if (!ordering.cycles().isEmpty()) {
      return ordering.order().stream().map(index -> inFileOrder.get(index).subjob()).toList();
    }
    for (int index : ordering.order()) {
      findLoops(inFileOrder.get(index));
      findPhase(inFileOrder.get(index));
    }
    List<Group> ranked = new ArrayList<>(inFileOrder);
    ranked.sort(Comparator.comparingInt(Group::rank));
    List<Subjob> subjobs = new ArrayList<>();
    arrange(ranked, 0, subjobs);
    return subjobs;
  }

  private void findTriggers(Group group) {
    String loop = null;
    for (JobComponent member : group.members) {
      for (Wire wire : member.wires()) {
        String id = wire.source().component();
        Group source = groupOf.get(id);
        if (source == null || wire.type().carriesRows()) {
          continue;
        }
        Trigger trigger = new Trigger(member, wire, source);
        if (source == group) {
          report(
              trigger,
              "'" + id + "' is in the same subjob as '" + member.id() + "', so it cannot start it");
        } else if (wire.type() == Wire.Type.FOR_EACH && loop != null && !loop.equals(id)) {
          report(trigger, "this subjob already runs for each row of '" + loop + "'");
        } else {
          loop = wire.type() == Wire.Type.FOR_EACH ? id : loop;
          group.triggers.add(trigger);
        }
      }
    }
  }

  private void findPhase(Group group) {
    group.phase = group.triggers.isEmpty() ? Phase.MAIN : Phase.FIRST;
    for (Trigger trigger : group.triggers) {
      if (trigger.source().phase.compareTo(group.phase) > 0) {
        group.phase = trigger.source().phase;
      }
    }
    for (JobComponent member : group.members) {
      if (Phase.of(member) != Phase.MAIN) {
        group.phase = Phase.of(member);
        for (Trigger trigger : group.triggers) {
          report(trigger, "a " + member.typeName() + " starts its subjob by itself; remove this");
        }
      }
    }
  }

  /** A subjob is in every loop that a subjob which it follows is in. */
  private void findLoops(Group group) {
    for (Trigger trigger : group.triggers) {
      List<String> loops = new ArrayList<>(trigger.source().loops);
      if (trigger.repeats()) {
        loops.add(trigger.wire().source().component());
      }
      int same = 0;
      int shorter = Math.min(loops.size(), group.loops.size());
      while (same < shorter && loops.get(same).equals(group.loops.get(same))) {
        same++;
      }
      if (same < shorter) {
        report(
            trigger,
            "this subjob would run for each row of '"
                + group.loops.get(same)
                + "' and for each row of '"
                + loops.get(same)
                + "'; it can be part of only one of these loops");
      } else if (loops.size() > group.loops.size()) {
        group.loops = List.copyOf(loops);
      }
    }
    for (Trigger trigger : group.triggers) {
      if (trigger.target().isCollector()
          && !trigger.repeats()
          && repeats(trigger.source(), group)) {
        report(
            trigger,
            "'"
                + trigger.target().id()
                + "' gives its rows after this loop, so its subjob cannot follow one inside it");
      } else if (!trigger.repeats() && repeats(trigger.source(), group)) {
        report(
            trigger,
            "this subjob is in a loop over the rows of that one, which ends only when the loop has; remove '"
                + trigger.wire().type().key()
                + ": "
                + trigger.wire().source()
                + "'");
      }
    }
  }

  private boolean repeats(Group source, Group body) {
    for (String loop : body.loops) {
      if (source.equals(groupOf.get(loop))) {
        return true;
      }
    }
    return false;
  }

  /**
   * Orders groups that are all in the same outer loops. A loop runs as soon as its source has, so
   * the two are one unit, and whatever the loop waits for comes before its source.
   */
  private void arrange(List<Group> groups, int depth, List<Subjob> subjobs) {
    Map<Group, List<Group>> byHead = new LinkedHashMap<>();
    for (Group group : groups) {
      if (group.loops.size() == depth) {
        byHead.put(group, new ArrayList<>(List.of(group)));
      }
    }
    for (Group group : groups) {
      if (group.loops.size() > depth) {
        requireNonNull(byHead.get(groupOf.get(group.loops.get(depth)))).add(group);
      }
    }
    List<List<Group>> units = List.copyOf(byHead.values());
    Ordering ordering = order(units);
    for (List<Integer> cycle : ordering.cycles()) {
      reportCycle(cycle.stream().map(units::get).toList());
    }
    for (int index : ordering.order()) {
      List<Group> unit = units.get(index);
      subjobs.add(unit.get(0).subjob());
      Map<String, List<Group>> bodies = new LinkedHashMap<>();
      for (Group group : unit.subList(1, unit.size())) {
        bodies.computeIfAbsent(group.loops.get(depth), loop -> new ArrayList<>()).add(group);
      }
      for (List<Group> body : bodies.values()) {
        arrange(body, depth + 1, subjobs);
      }
    }
  }

  private static Ordering order(List<List<Group>> units) {
    Map<Group, Integer> unitOf = new HashMap<>();
    for (int index = 0; index < units.size(); index++) {
      for (Group group : units.get(index)) {
        unitOf.put(group, index);
      }
    }
    List<Set<Integer>> waitsFor = new ArrayList<>();
    for (List<Group> unit : units) {
      Set<Integer> earlier = new LinkedHashSet<>();
      for (Group group : unit) {
        for (Trigger trigger : group.triggers) {
          Integer source = unitOf.get(trigger.source());
          if (source != null && source != waitsFor.size()) {
            earlier.add(source);
          }
        }
      }
      waitsFor.add(earlier);
    }
    return Ordering.of(waitsFor);
  }

  private void reportCycle(List<List<Group>> cycle) {
    List<Trigger> way = new ArrayList<>();
    for (List<Group> unit : cycle) {
      List<Group> source = cycle.get((way.size() + 1) % cycle.size());
      way.add(
          unit.stream()
              .flatMap(group -> group.triggers.stream())
              .filter(own -> source.contains(own.source()))
              .findFirst()
              .orElseThrow());
    }
    boolean loops = cycle.stream().anyMatch(unit -> unit.size() > 1);
    StringJoiner waits =
        new StringJoiner(
            ", ",
            "these subjobs wait for each other: ",
            loops ? "; a subjob ends only when the loops over its rows have" : "");
    for (Trigger trigger : way) {
      waits.add(trigger.target().id() + " for " + trigger.wire().source().component());
    }
    report(way.get(0), waits.toString());
  }

  private void report(Trigger trigger, String message) {
    problems.about(trigger.target().id()).add(trigger.wire().node().position(), message);
  }
}
