package io.millrace.runtime.control;

import io.millrace.runtime.job.Step;
import io.millrace.runtime.job.Subjob;
import java.util.HashMap;
import java.util.Map;

/** How the subjobs so far have ended, and so which of the others their triggers start. */
final class Outcomes {
  private enum Outcome {
    SUCCEEDED,
    /** Succeeded after a failure, because an onError link or a Postjob led to it. */
    HANDLED,
    FAILED
  }

  private final Loops loops;
  private final Map<Subjob, Outcome> outcomes = new HashMap<>();
  private final Map<Subjob, String> culprits = new HashMap<>();

  Outcomes(Loops loops) {
    this.loops = loops;
  }

  Outcomes copy() {
    Outcomes copy = new Outcomes(loops);
    copy.outcomes.putAll(outcomes);
    copy.culprits.putAll(culprits);
    return copy;
  }

  void succeeded(Subjob subjob, boolean afterFailure) {
    outcomes.put(subjob, afterFailure ? Outcome.HANDLED : Outcome.SUCCEEDED);
  }

  void failed(Subjob subjob, String component) {
    outcomes.put(subjob, Outcome.FAILED);
    culprits.put(subjob, component);
  }

  void forget(Subjob subjob) {
    outcomes.remove(subjob);
    culprits.remove(subjob);
  }

  /**
   * Whether a subjob's triggers start it.
   *
   * @param failing whether an earlier subjob of the same job or iteration has failed
   */
  boolean trigger(Subjob subjob, boolean failing) {
    boolean watches = false;
    boolean follows = false;
    boolean followsHandler = false;
    boolean allSucceeded = true;
    for (Step<?> step : subjob.steps()) {
      if (seesFailure(step)) {
        return true;
      }
      watches |= step.handlesErrors();
      for (String predecessor : step.predecessors()) {
        Outcome outcome = outcomes.get(loops.subjobOf(predecessor));
        follows = true;
        followsHandler |= outcome == Outcome.HANDLED;
        allSucceeded &= outcome == Outcome.SUCCEEDED || outcome == Outcome.HANDLED;
      }
    }
    return allSucceeded && (failing ? followsHandler : follows || !watches);
  }

  private boolean seesFailure(Step<?> handler) {
    for (String watched : handler.watched()) {
      if (culprits.containsKey(loops.subjobOf(watched))) {
        return true;
      }
    }
    for (String watched : handler.watchedAlone()) {
      if (watched.equals(culprits.get(loops.subjobOf(watched)))) {
        return true;
      }
    }
    return false;
  }
}
