package io.millrace.runtime.control;

import io.millrace.api.JobException;
import io.millrace.api.control.Catcher;
import io.millrace.api.control.Event;
import io.millrace.api.control.Trait;
import io.millrace.api.data.Batch;
import io.millrace.api.expression.Frame;
import io.millrace.runtime.flow.ComponentFailure;
import io.millrace.runtime.flow.Flow;
import io.millrace.runtime.flow.HeldRows;
import io.millrace.runtime.flow.Receipt;
import io.millrace.runtime.flow.Trial;
import io.millrace.runtime.job.Step;
import io.millrace.runtime.job.Subjob;
import io.millrace.runtime.resume.Checkpoints;
import io.millrace.runtime.state.Failures;
import io.millrace.runtime.state.GlobalKeys;
import io.millrace.runtime.state.Run;
import io.millrace.runtime.state.Tally;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Runs a job's subjobs as its triggers say; or, as a fork, those of one parallel iteration. */
public final class JobExecution {
  private final Run run;
  private final Loops loops;
  private final Outcomes outcomes;

  /** Null for a child job or a fork. */
  private final @Nullable Checkpoints checkpoints;

  private final List<ComponentFailure> failures = new ArrayList<>();
  private final List<Receipt> dueAtTheEnd = new ArrayList<>();
  private final List<JobExecution> forks = new CopyOnWriteArrayList<>();

  /** The flows that are running, the innermost last: an interleaved loop runs inside its source. */
  private final Deque<Flow> flows = new ConcurrentLinkedDeque<>();

  private final long start = System.nanoTime();
  private volatile @Nullable String stopReason;

  public JobExecution(Run run, @Nullable Checkpoints checkpoints) {
    this.run = run;
    this.checkpoints = checkpoints;
    loops = new Loops(run.job().subjobs());
    outcomes = new Outcomes(loops);
  }

  private JobExecution(JobExecution outer, Run run) {
    this.run = run;
    checkpoints = null;
    loops = outer.loops;
    outcomes = outer.outcomes.copy();
  }

  /**
   * Finds the settings that this run's values make wrong, before anything runs.
   *
   * @throws ComponentFailure for the first
   */
  public void tryOut() {
    Set<Subjob> certain = new HashSet<>();
    boolean contextMayDiffer = false;
    for (Subjob subjob : run.job().subjobs()) {
      if (!contextMayDiffer && isCertain(subjob, certain)) {
        certain.add(subjob);
      }
      if (checkpoints == null || !checkpoints.isBehind(subjob)) {
        Trial.of(subjob, run, certain.contains(subjob));
      }
      contextMayDiffer |= subjob.has(Trait.CHANGES_CONTEXT);
    }
  }

  private boolean isCertain(Subjob subjob, Set<Subjob> certain) {
    for (Step<?> step : subjob.steps()) {
      if (step.isConditional() || step.handlesErrors()) {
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
    try {
      startCatchers();
      runAll(loops.outermost());
      for (Receipt receipt : failures.isEmpty() ? dueAtTheEnd : List.<Receipt>of()) {
        receipt.give(run);
      }
    } catch (ComponentFailure failure) {
      fail(failure);
    } finally {
      run.gathered().discardAll();
    }
    return failures;
  }

  private void startCatchers() {
    for (Subjob subjob : loops.outermost()) {
      for (Step<?> step : subjob.steps()) {
        try {
          run.events().listen(step);
        } catch (RuntimeException e) {
          throw ComponentFailure.of(step.id(), e);
        }
      }
    }
    if (run.events().areWanted()) {
      run.events().tell(new Event.Begin(null));
    }
  }

  void runAll(List<Subjob> subjobs) {
    int failuresBefore = failures.size();
    for (Subjob subjob : subjobs) {
      boolean failing = failures.size() > failuresBefore;
      if (stopReason != null && !failures.isEmpty()) {
        return;
      }
      if (checkpoints == null || !checkpoints.isBehind(subjob)) {
        runIfStarted(subjob, failing);
      } else if (checkpoints.skip(subjob)) {
        outcomes.succeeded(subjob, false);
      }
    }
  }

  private void runIfStarted(Subjob subjob, boolean failing) {
    Checkpoints points = checkpointsOf(subjob);
    int failuresSoFar = failures.size();
    long began = System.nanoTime();
    try {
      boolean repeated = points != null && !failing && points.isRepeated(subjob);
      if (!repeated && (!starts(subjob, failing) || !conditionsHold(subjob))) {
        return;
      }
      if (points != null) {
        points.starting(subjob);
      }
      runWithLoops(subjob);
    } catch (ComponentFailure failure) {
      fail(failure);
    }
    boolean succeeded = failures.size() == failuresSoFar;
    if (succeeded) {
      outcomes.succeeded(subjob, failing);
    } else {
      ComponentFailure first = failures.get(failuresSoFar);
      outcomes.failed(subjob, first.component());
      shareErrorMessage(subjob, first);
      putResults(subjob);
    }
    if (checkpoints != null && !succeeded) {
      checkpoints.failed();
    } else if (points != null) {
      points.succeeded();
    }
    if (points != null && run.screen().isJson()) {
      log(subjob, succeeded, System.nanoTime() - began);
    }
  }

  private void log(Subjob subjob, boolean succeeded, long nanos) {
    String first = subjob.steps().iterator().next().id();
    String status = succeeded ? "succeeded" : "failed";
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("component", first);
    fields.put("status", status);
    fields.put("millis", nanos / 1_000_000);
    run.screen()
        .event(
            succeeded ? "info" : "error",
            "subjob",
            "the subjob of " + first + " " + status,
            fields);
  }

  /** Null unless the subjob is an outermost one of the outermost job. */
  @Nullable Checkpoints checkpointsOf(Subjob subjob) {
    return subjob.loops().isEmpty() ? checkpoints : null;
  }

  private boolean starts(Subjob subjob, boolean failing) {
    boolean catches = false;
    boolean caught = false;
    for (Step<?> step : subjob.steps()) {
      if (step.component() instanceof Catcher) {
        endListening(failing);
        catches = true;
        caught |= run.gathered().hasRows(step.id());
      }
    }
    return catches ? caught : subjob.has(Trait.RUNS_LAST) || outcomes.trigger(subjob, failing);
  }

  private void endListening(boolean failing) {
    long millis = (System.nanoTime() - start) / 1_000_000;
    run.events().tell(new Event.End(null, !failing, millis, null, null));
    run.events().end();
  }

  void fail(ComponentFailure failure) {
    failures.add(failure);
    String message = run.secrets().mask(Failures.describe(failure.reason()));
    Tally tally = run.tally(failure.component());
    tally.errorMessage(message);
    run.events().message(failure.component(), tally, true, message);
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

  private void putResults(Subjob subjob) {
    if (run.job().hasGlobalMap()) {
      for (Step<?> step : subjob.steps()) {
        new GlobalKeys(run, step).putResults();
      }
    }
  }

  private boolean conditionsHold(Subjob subjob) {
    for (Step<?> step : subjob.steps()) {
      try {
        if (step.isConditional() && !step.when(run.scope()).holds("when", new Frame(1))) {
          return false;
        }
      } catch (RuntimeException | LinkageError e) {
        throw ComponentFailure.of(step.id(), e);
      }
    }
    return true;
  }

  private void runWithLoops(Subjob subjob) {
    List<String> iterated = loops.iteratedIn(subjob);
    Flow flow = new Flow(run, subjob.inFlowOrder(), run.options().has("--dry-run"), iterated);
    int failuresBefore = failures.size();
    Map<String, HeldRows> held = execute(subjob, flow, iterated);
    for (String component : iterated) {
      try (HeldRows rows = held.get(component)) {
        if (rows != null && failures.size() == failuresBefore) {
          iterate(subjob.step(component), rows);
        }
      } catch (IOException e) {
        fail(ComponentFailure.of(component, e));
      } catch (ComponentFailure failure) {
        fail(failure);
      }
    }
    for (Receipt receipt :
        failures.size() == failuresBefore ? flow.receipts() : List.<Receipt>of()) {
      if (loops.keepsRowsForLater(subjob)) {
        dueAtTheEnd.add(receipt);
        run.holdings().add(receipt);
      } else {
        receipt.give(run);
      }
    }
  }

  /** Runs a flow with its interleaved loops, and returns the rows of its other loops. */
  private Map<String, HeldRows> execute(Subjob subjob, Flow flow, List<String> iterated) {
    Statistics statistics = run.events().areWanted() ? new Statistics(run, subjob) : null;
    List<Loop> interleaved = new ArrayList<>();
    boolean succeeded = false;
    flows.add(flow);
    try {
      checkNotStopped(subjob.steps().iterator().next().id());
      for (String component : iterated) {
        if (subjob.step(component).component().has(Trait.INTERLEAVES_LOOPS)) {
          Loop loop = new Loop(this, loops, subjob.step(component));
          interleaved.add(loop);
          flow.interleave(component, rows -> iterateAtOnce(loop, component, rows));
        }
      }
      Map<String, HeldRows> held = flow.execute();
      putResults(subjob);
      succeeded = true;
      return held;
    } catch (ComponentFailure failure) {
      if (failure.reason() instanceof Loop.Broken) {
        return Map.of();
      }
      throw failure;
    } finally {
      flows.removeLast();
      for (Loop loop : interleaved) {
        loop.close();
      }
      if (statistics != null) {
        statistics.end(succeeded);
      }
    }
  }

  private void iterateAtOnce(Loop loop, String source, Batch rows) {
    long before = System.nanoTime();
    if (!loop.iterate(rows)) {
      throw new Loop.Broken();
    }
    // The lane charges all of this call to the source.
    run.tally(source).busyNanos().addAndGet(before - System.nanoTime());
  }

  private void iterate(Step<?> source, HeldRows rows) throws IOException {
    try (Loop loop = new Loop(this, loops, source)) {
      int batches = rows.seal();
      boolean goesOn = true;
      for (int number = 0; number < batches && goesOn; number++) {
        goesOn = loop.iterate(rows.batch(number));
      }
    }
  }

  /** Forgets a loop's last iteration, and returns the tallies that now count the next one. */
  List<Tally> beginIteration(String loop) {
    List<Tally> tallies = new ArrayList<>();
    for (Subjob subjob : loops.everythingInside(loop)) {
      outcomes.forget(subjob);
      for (Step<?> step : subjob.steps()) {
        Tally tally = run.tally(step.id());
        tally.beginIteration();
        tallies.add(tally);
      }
    }
    return tallies;
  }

  /** Returns an execution for one of several iterations that run at once. */
  JobExecution fork(List<Subjob> repeated, int atOnce) {
    JobExecution fork = new JobExecution(this, run.fork(repeated, atOnce));
    forks.add(fork);
    String reason = stopReason;
    if (reason != null) {
      fork.stop(reason);
    }
    return fork;
  }

  /** Takes over the counts and failures of a fork that has ended. */
  void join(JobExecution fork) {
    forks.remove(fork);
    fork.run.gathered().discardAll();
    run.addTallies("", fork.run);
    failures.addAll(fork.failures);
    dueAtTheEnd.addAll(fork.dueAtTheEnd);
  }

  Run run() {
    return run;
  }

  List<ComponentFailure> failures() {
    return failures;
  }

  void checkNotStopped(String component) {
    String reason = stopReason;
    if (reason != null) {
      throw ComponentFailure.of(component, new JobException(reason));
    }
  }

  /** Makes the job fail soon, and start no further subjob. Any thread may call it. */
  public void stop(String reason) {
    stopReason = reason;
    for (Flow flow : flows) {
      flow.stop(reason);
    }
    for (JobExecution fork : forks) {
      fork.stop(reason);
    }
  }

  /** What is being read, if anything. Any thread may ask. */
  public Flow.@Nullable Activity activity() {
    Flow flow = flows.peekLast();
    return flow == null ? null : flow.activity();
  }
}
