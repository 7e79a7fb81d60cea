package io.millrace.model.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;

/**
 * Items numbered from 0, each after those that it waits for, and otherwise by number.
 *
 * @param order every item; a cycle is broken at its lowest
 * @param cycles in each, an item waits for the next, and the last for the first, which is the
 *     lowest
 */
record Ordering(List<Integer> order, List<List<Integer>> cycles) {
  static Ordering of(List<Set<Integer>> waitsFor) {
    int count = waitsFor.size();
    int[] waiting = new int[count];
    List<List<Integer>> followers = new ArrayList<>();
    for (int item = 0; item < count; item++) {
      followers.add(new ArrayList<>());
    }
    PriorityQueue<Integer> ready = new PriorityQueue<>();
    for (int item = 0; item < count; item++) {
      waiting[item] = waitsFor.get(item).size();
      for (int earlier : waitsFor.get(item)) {
        followers.get(earlier).add(item);
      }
      if (waiting[item] == 0) {
        ready.add(item);
      }
    }
    Ordering ordering = new Ordering(new ArrayList<>(), new ArrayList<>());
    while (ordering.order.size() < count) {
      if (ready.isEmpty()) {
        List<Integer> cycle = cycle(waitsFor, waiting);
        ordering.cycles.add(cycle);
        waiting[cycle.get(0)] = 0;
        ready.add(cycle.get(0));
      }
      int next = ready.remove();
      ordering.order.add(next);
      for (int follower : followers.get(next)) {
        if (--waiting[follower] == 0) {
          ready.add(follower);
        }
      }
    }
    return ordering;
  }

  /** Each item that still waits does so for another such, so following them leads round. */
  private static List<Integer> cycle(List<Set<Integer>> waitsFor, int[] waiting) {
    int item = 0;
    while (waiting[item] <= 0) {
      item++;
    }
    Set<Integer> visited = new LinkedHashSet<>();
    while (visited.add(item)) {
      item =
          waitsFor.get(item).stream().filter(other -> waiting[other] > 0).findFirst().orElseThrow();
    }
    List<Integer> path = new ArrayList<>(visited);
    List<Integer> cycle = new ArrayList<>(path.subList(path.indexOf(item), path.size()));
    Collections.rotate(cycle, -cycle.indexOf(Collections.min(cycle)));
    return cycle;
  }
}
