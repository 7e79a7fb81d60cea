package io.millrace.runtime.control;

import static java.util.Objects.requireNonNull;

import io.millrace.api.control.Trait;
import io.millrace.runtime.job.Step;
import io.millrace.runtime.job.Subjob;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The subjobs of a job, by the forEach that repeats them. A loop is named by its component. */
final class Loops {
  private final List<Subjob> all;
  private final List<Subjob> outermost = new ArrayList<>();
  private final Map<String, List<Subjob>> bodies = new LinkedHashMap<>();
  private final Map<String, Subjob> owners = new HashMap<>();
  private final List<Step<?>> collectors = new ArrayList<>();

  Loops(List<Subjob> inRunningOrder) {
    all = inRunningOrder;
    for (Subjob subjob : all) {
      for (Step<?> step : subjob.steps()) {
        owners.put(step.id(), subjob);
        String collected = step.collectedLoop();
        if (collected != null) {
          collectors.add(step);
          bodies.putIfAbsent(collected, new ArrayList<>());
        }
      }
      List<String> around = subjob.loops();
      if (around.isEmpty()) {
        outermost.add(subjob);
      } else {
        bodies.putIfAbsent(around.get(around.size() - 1), new ArrayList<>());
        body(around.get(around.size() - 1)).add(subjob);
      }
    }
  }

  List<Subjob> outermost() {
    return outermost;
  }

  Subjob subjobOf(String component) {
    return requireNonNull(owners.get(component), component);
  }

  /** The components of a subjob that a forEach names. */
  List<String> iteratedIn(Subjob subjob) {
    List<String> loops = new ArrayList<>();
    for (String loop : bodies.keySet()) {
      if (subjob.has(loop)) {
        loops.add(loop);
      }
    }
    return loops;
  }

  /** The subjobs that a loop repeats, without those of inner loops. */
  List<Subjob> body(String loop) {
    return requireNonNull(bodies.get(loop), loop);
  }

  /** The components that make a row at the end of each of a loop's iterations. */
  List<Step<?>> collectors(String loop) {
    List<Step<?>> own = new ArrayList<>();
    for (Step<?> collector : collectors) {
      if (loop.equals(collector.collectedLoop())) {
        own.add(collector);
      }
    }
    return own;
  }

  /** Whether a subjob, or one that it repeats, leaves rows for later subjobs. */
  boolean keepsRowsForLater(Subjob subjob) {
    boolean keeps = subjob.has(Trait.KEEPS_ROWS_FOR_LATER);
    for (String loop : iteratedIn(subjob)) {
      keeps |= !collectors(loop).isEmpty();
      for (Subjob repeated : body(loop)) {
        keeps |= keepsRowsForLater(repeated);
      }
    }
    return keeps;
  }

  /** The subjobs that a loop repeats, with those of inner loops. */
  List<Subjob> everythingInside(String loop) {
    List<Subjob> inside = new ArrayList<>();
    for (Subjob subjob : all) {
      if (subjob.loops().contains(loop)) {
        inside.add(subjob);
      }
    }
    return inside;
  }
}
