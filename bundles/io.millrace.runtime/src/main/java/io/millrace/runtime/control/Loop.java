package io.millrace.runtime.control;

import io.millrace.api.JobException;
import io.millrace.api.control.Collector;
import io.millrace.api.control.Control;
import io.millrace.api.data.Batch;
import io.millrace.runtime.flow.ComponentFailure;
import io.millrace.runtime.job.Step;
import io.millrace.runtime.job.Subjob;
import io.millrace.runtime.resume.Checkpoints;
import io.millrace.runtime.state.GlobalKeys;
import io.millrace.runtime.state.Run;
import io.millrace.runtime.state.Tally;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** One pass of a forEach: the iterations for a component's rows, in turn or several at once. */
final class Loop implements AutoCloseable {
  /** Ends the source of an interleaved loop in which an iteration has failed. */
  static final class Broken extends RuntimeException {
    Broken() {
      super(null, null, false, false);
    }
  }

  /** An iteration that has ended, with a row for each of the loop's collectors unless it failed. */
  private record Ended(JobExecution execution, Map<String, Batch> collected) {}

  /** How many iterations for each thread may have ended and wait for an earlier one. */
  private static final int MOST_AHEAD = 64;

  private final JobExecution owner;
  private final Loops loops;
  private final Step<?> source;
  private final int atOnce;
  private final int failuresBefore;
  private final Deque<CompletableFuture<Ended>> started = new ArrayDeque<>();
  private final Semaphore freeThreads;
  private final @Nullable Checkpoints checkpoints;
  private @Nullable ExecutorService threads;
  private volatile boolean failed;

  Loop(JobExecution owner, Loops loops, Step<?> source) {
    this.owner = owner;
    this.loops = loops;
    this.source = source;
    failuresBefore = owner.failures().size();
    atOnce = parallelism(owner.run(), loops.body(source.id()));
    freeThreads = new Semaphore(atOnce);
    checkpoints = owner.checkpointsOf(loops.subjobOf(source.id()));
    if (checkpoints != null) {
      checkpoints.startingLoop();
    }
    for (Step<?> collector : loops.collectors(source.id())) {
      owner.run().gathered().discard(collector.id());
    }
  }

  private static int parallelism(Run run, List<Subjob> body) {
    int most = 1;
    for (Subjob subjob : body) {
      for (Step<?> step : subjob.steps()) {
        String template = step.parallelism();
        try {
          if (template != null) {
            int own =
                run.scope().number("parallel", Integer.class, template, 1, Control.MOST_AT_ONCE);
            most = Math.max(most, own);
          }
        } catch (JobException e) {
          throw ComponentFailure.of(step.id(), e);
        }
      }
    }
    return most;
  }

  /** Runs or starts an iteration for each row, and returns false once one has failed. */
  boolean iterate(Batch rows) {
    for (int index = 0; index < rows.size() && !failed; index++) {
      owner.checkNotStopped(source.id());
      Batch row = rows.slice(index, index + 1);
      Long key = checkpoints == null ? null : checkpoints.keyOf(source.id(), row);
      if (checkpoints != null && key != null && checkpoints.skipsIteration(key)) {
        continue;
      }
      if (atOnce == 1) {
        gather(runIn(owner, row, failuresBefore));
        if (checkpoints != null && key != null && !failed) {
          checkpoints.iterated(key);
        }
      } else {
        start(row);
      }
    }
    return !failed;
  }

  private void start(Batch row) {
    freeThreads.acquireUninterruptibly();
    if (failed) {
      freeThreads.release();
      return;
    }
    if (threads == null) {
      threads =
          Executors.newFixedThreadPool(
              atOnce,
              work -> {
                Thread thread = new Thread(work, "millrace-" + source.id() + "-iteration");
                thread.setDaemon(true);
                return thread;
              });
    }
    JobExecution fork = owner.fork(loops.everythingInside(source.id()), atOnce);
    started.add(
        CompletableFuture.supplyAsync(
            () -> {
              try {
                return runIn(fork, row, 0);
              } finally {
                freeThreads.release();
              }
            },
            threads));
    while (!started.isEmpty()
        && (started.element().isDone() || started.size() > MOST_AHEAD * atOnce)) {
      joinOldest();
    }
  }

  private void joinOldest() {
    Ended iteration = started.remove().join();
    owner.join(iteration.execution());
    gather(iteration);
  }

  private void gather(Ended iteration) {
    for (Map.Entry<String, Batch> row : iteration.collected().entrySet()) {
      owner.run().gathered().add(row.getKey(), row.getValue());
    }
  }

  private Ended runIn(JobExecution execution, Batch row, int failuresSoFar) {
    Run run = execution.run();
    Map<String, Batch> collected = new HashMap<>();
    List<Tally> tallies = execution.beginIteration(source.id());
    try {
      run.scope().iterate(source.id(), row);
      if (run.job().hasGlobalMap()) {
        new GlobalKeys(run, source).putRow(row);
      }
      execution.runAll(loops.body(source.id()));
      for (Step<?> collector : loops.collectors(source.id())) {
        if (execution.failures().size() == failuresSoFar) {
          collected.put(collector.id(), collect(collector, run));
        }
      }
    } catch (RuntimeException | Error e) {
      execution.fail(ComponentFailure.of(source.id(), e));
    } finally {
      run.scope().endIteration(source.id());
      for (Tally tally : tallies) {
        tally.endIteration();
      }
    }
    if (execution.failures().size() > failuresSoFar) {
      failed = true;
    }
    return new Ended(execution, collected);
  }

  private static <S extends Record> Batch collect(Step<S> step, Run run) {
    try {
      return ((Collector<S>) step.component()).collect(step.settings(run.scope()));
    } catch (RuntimeException e) {
      throw ComponentFailure.of(step.id(), e);
    }
  }

  /** Waits for the iterations that have started. */
  @Override
  public void close() {
    try {
      while (!started.isEmpty()) {
        joinOldest();
      }
    } finally {
      if (threads != null) {
        threads.shutdown();
      }
    }
  }
}
