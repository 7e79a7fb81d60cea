package io.millrace.studio.forms.assist;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Output;
import io.millrace.model.job.Wire;
import io.millrace.model.plan.Step;
import io.millrace.studio.forms.data.Scope;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/** What a component can read of the others: their counters, and the current row of a loop. */
final class Globals {
  private static final List<String> COMMON =
      List.of("NB_LINE", "NB_LINE_REJECTED", "ERROR_MESSAGE");

  private Globals() {}

  /** Passes on each global as a component's ID and a name. */
  static void each(Scope scope, BiConsumer<String, String> global) {
    Set<String> loops = new LinkedHashSet<>();
    for (Step step : scope.steps()) {
      requireNonNull(scope.of(step.id()).component())
          .wires(Wire.Type.FOR_EACH)
          .forEach(wire -> loops.add(wire.source().component()));
    }
    for (String id : scope.others()) {
      if (loops.contains(id)) {
        scope.of(id).output(Output.MAIN).names().forEach(name -> global.accept(id, name));
      }
      COMMON.forEach(name -> global.accept(id, name));
      Step step = requireNonNull(scope.of(id).step());
      step.counters().forEach(name -> global.accept(id, name));
      step.values().keySet().forEach(name -> global.accept(id, name));
    }
  }
}
