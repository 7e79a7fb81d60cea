package io.millrace.model.check;

import io.millrace.model.Problems;
import io.millrace.model.job.JobComponent;
import io.millrace.model.job.Wire;
import io.millrace.model.plan.Subjob;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** Puts subjobs in the order in which they run, with the subjobs of one loop next to each other. */
final class SubjobOrder {
  private record Trigger(JobComponent target, Wire wire, Group source) {}

  private static final class Group {
    final List<JobComponent> members;
    final List<Trigger> triggers = new ArrayList<>();
    List<String> loops = List.of();

    Group(List<JobComponent> members) {
      this.members = members;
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
      reportCycle(cycle.stream().map(inFileOrder::get).toList());
    }
    for (int index : ordering.order()) {
      findLoops(inFileOrder.get(index));
    }
    List<Subjob> subjobs = new ArrayList<>();
    arrange(inFileOrder, 0, subjobs);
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

  /** A subjob is in every loop that a subjob which it follows is in. */
  private void findLoops(Group group) {
    for (Trigger trigger : group.triggers) {
      List<String> loops = new ArrayList<>(trigger.source().loops);
      if (trigger.wire().type() == Wire.Type.FOR_EACH) {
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
  }

  /** Orders groups that are all in the same outer loops, taking each further loop as a unit. */
  private void arrange(List<Group> groups, int depth, List<Subjob> subjobs) {
    Map<Object, List<Group>> byLoop = new LinkedHashMap<>();
    for (Group group : groups) {
      Object unit = group.loops.size() > depth ? group.loops.get(depth) : group;
      byLoop.computeIfAbsent(unit, first -> new ArrayList<>()).add(group);
    }
    List<List<Group>> units = List.copyOf(byLoop.values());
    for (int index : order(units).order()) {
      Group first = units.get(index).get(0);
      if (first.loops.size() > depth) {
        arrange(units.get(index), depth + 1, subjobs);
      } else {
        List<String> ids = new ArrayList<>();
        for (JobComponent member : first.members) {
          ids.add(member.id());
        }
        subjobs.add(new Subjob(ids, first.loops));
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

  private void reportCycle(List<Group> cycle) {
    List<Trigger> way = new ArrayList<>();
    for (Group group : cycle) {
      Group source = cycle.get((way.size() + 1) % cycle.size());
      way.add(
          group.triggers.stream().filter(own -> own.source() == source).findFirst().orElseThrow());
    }
    StringJoiner waits = new StringJoiner(", ", "these subjobs wait for each other: ", "");
    for (Trigger trigger : way) {
      waits.add(trigger.target().id() + " for " + trigger.wire().source().component());
    }
    report(way.get(0), waits.toString());
  }

  private void report(Trigger trigger, String message) {
    problems.about(trigger.target().id()).add(trigger.wire().node().position(), message);
  }
}
