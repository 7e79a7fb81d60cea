package io.millrace.runtime.control;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Vector;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Frame;
import io.millrace.runtime.flow.ComponentFailure;
import io.millrace.runtime.flow.Flow;
import io.millrace.runtime.flow.HeldRows;
import io.millrace.runtime.flow.Trial;
import io.millrace.runtime.job.Step;
import io.millrace.runtime.job.Subjob;
import io.millrace.runtime.state.Failures;
import io.millrace.runtime.state.Run;
import io.millrace.runtime.state.Tally;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs a job's subjobs as its triggers say. */
public final class JobExecution {
  private enum Outcome {
    SUCCEEDED,
    /** Succeeded after a failure, because an onError link led to it. */
    HANDLED,
    FAILED
  }

  private final Run run;
  private final Loops loops;
  private final Map<Subjob, Outcome> outcomes = new HashMap<>();
  private final List<ComponentFailure> failures = new ArrayList<>();
  private volatile @Nullable Flow current;
  private volatile @Nullable String stopReason;

  public JobExecution(Run run) {
    this.run = run;
    loops = new Loops(run.job().subjobs());
  }

  /**
   * Finds the settings that this run's values make wrong, before anything runs.
   *
   * @throws ComponentFailure for the first
   */
  public void tryOut() {
    Set<Subjob> certain = new HashSet<>();
    for (Subjob subjob : run.job().subjobs()) {
      if (isCertain(subjob, certain)) {
        certain.add(subjob);
      }
      Trial.of(subjob, run, certain.contains(subjob));
    }
  }

  private boolean isCertain(Subjob subjob, Set<Subjob> certain) {
    for (Step<?> step : subjob.steps()) {
      if (step.isConditional() || !step.watched().isEmpty()) {
        return false;
      }
      for (String predecessor : step.predecessors()) {
        if (!certain.contains(loops.subjobOf(predecessor))) {
          return false;
        }
      }
    }
    return true;
  }

  /** Runs the job, and returns its failures in the order in which they happened. */
  public List<ComponentFailure> execute() {
    run.scope().start();
    runAll(loops.outermost());
    return failures;
  }

  private void runAll(List<Subjob> subjobs) {
    int failuresBefore = failures.size();
    for (Subjob subjob : subjobs) {
      boolean failing = failures.size() > failuresBefore;
      if (stopReason != null && !failures.isEmpty()) {
        return;
      }
      int failuresSoFar = failures.size();
      try {
        if (!isTriggered(subjob, failing) || !conditionsHold(subjob)) {
          continue;
        }
        runWithLoops(subjob);
      } catch (ComponentFailure failure) {
        failures.add(failure);
        String message = run.secrets().mask(Failures.describe(failure.reason()));
        run.tally(failure.component()).errorMessage(message);
      }
      boolean succeeded = failures.size() == failuresSoFar;
      outcomes.put(
          subjob, !succeeded ? Outcome.FAILED : failing ? Outcome.HANDLED : Outcome.SUCCEEDED);
      if (!succeeded) {
        shareErrorMessage(subjob, failures.get(failuresSoFar));
      }
    }
  }

  /**
   * A handler names the subjob by any of its components, so each that it watches gets the error.
   */
  private void shareErrorMessage(Subjob failed, ComponentFailure failure) {
    for (Subjob subjob : run.job().subjobs()) {
      for (Step<?> handler : subjob.steps()) {
        for (String watched : handler.watched()) {
          if (failed.has(watched) && !watched.equals(failure.component())) {
            run.tally(watched).errorMessage(run.secrets().mask(failure.getMessage()));
          }
        }
      }
    }
  }

  private boolean isTriggered(Subjob subjob, boolean failing) {
    boolean watches = false;
    boolean follows = false;
    boolean followsHandler = false;
    boolean allSucceeded = true;
    for (Step<?> step : subjob.steps()) {
      for (String watched : step.watched()) {
        watches = true;
        if (outcomes.get(loops.subjobOf(watched)) == Outcome.FAILED) {
          return true;
        }
      }
      for (String predecessor : step.predecessors()) {
        Outcome outcome = outcomes.get(loops.subjobOf(predecessor));
        follows = true;
        followsHandler |= outcome == Outcome.HANDLED;
        allSucceeded &= outcome == Outcome.SUCCEEDED || outcome == Outcome.HANDLED;
      }
    }
    return allSucceeded && (failing ? followsHandler : follows || !watches);
  }

  private boolean conditionsHold(Subjob subjob) {
    for (Step<?> step : subjob.steps()) {
      try {
        if (step.isConditional() && !holds(step.when(run.scope()))) {
          return false;
        }
      } catch (RuntimeException | LinkageError e) {
        throw ComponentFailure.of(step.id(), e);
      }
    }
    return true;
  }

  private static boolean holds(Expression condition) {
    Frame frame = new Frame(1);
    Vector result = condition.evaluate(frame, Expression.CONDITION.withName("when"));
    Frame.Failure failure = frame.failure(0);
    if (failure != null) {
      throw new JobException(failure.message());
    }
    return Boolean.TRUE.equals(result.get(0));
  }

  private void runWithLoops(Subjob subjob) {
    List<String> components = loops.iteratedIn(subjob);
    Flow flow = new Flow(run, subjob.inFlowOrder(), run.options().has("--dry-run"), components);
    current = flow;
    if (stopReason != null) {
      throw ComponentFailure.of(subjob.inFlowOrder().get(0).id(), new JobException(stopReason));
    }
    Map<String, HeldRows> iterated = flow.execute();
    int failuresBefore = failures.size();
    for (String component : components) {
      try (HeldRows rows = iterated.get(component)) {
        int batches = rows == null ? 0 : rows.seal();
        for (int number = 0; number < batches && failures.size() == failuresBefore; number++) {
          Batch batch = requireNonNull(rows).batch(number);
          for (int row = 0; row < batch.size() && failures.size() == failuresBefore; row++) {
            run.scope().iterate(component, batch.slice(row, row + 1));
            runIteration(component);
          }
        }
      } catch (IOException e) {
        throw ComponentFailure.of(component, e);
      } finally {
        run.scope().endIteration(component);
      }
    }
  }

  private void runIteration(String loop) {
    List<Tally> tallies = new ArrayList<>();
    for (Subjob subjob : loops.everythingInside(loop)) {
      outcomes.remove(subjob);
      for (Step<?> step : subjob.steps()) {
        tallies.add(run.tally(step.id()));
      }
    }
    tallies.forEach(Tally::beginIteration);
    runAll(loops.body(loop));
    tallies.forEach(Tally::endIteration);
  }

  /** Makes the job fail soon, and start no further subjob. Any thread may call it. */
  public void stop(String reason) {
    stopReason = reason;
    Flow flow = current;
    if (flow != null) {
      flow.stop(reason);
    }
  }

  /** What is being read, if anything. Any thread may ask. */
  public Flow.@Nullable Activity activity() {
    Flow flow = current;
    return flow == null ? null : flow.activity();
  }
}
