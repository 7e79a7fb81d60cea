package io.millrace.components.control;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;

/** Lets a stop of the run interrupt an action's thread, for as long as the action lasts. */
public final class Interruptible implements AutoCloseable {
  private final Thread thread = Thread.currentThread();
  private boolean ended;
  private boolean stopped;

  private Interruptible() {}

  /** Runs a step on this thread. */
  public static void run(RunContext context, RunContext.Step step) throws Exception {
    try (Interruptible work = new Interruptible()) {
      context.onCancel(work::stop);
      step.run();
    } catch (InterruptedException e) {
      throw new JobException("the run was stopped", e);
    }
  }

  private synchronized void stop() {
    if (!ended) {
      stopped = true;
      thread.interrupt();
    }
  }

  /** An interrupt that nothing took would close the next file channel that the thread uses. */
  @Override
  public synchronized void close() {
    ended = true;
    if (stopped) {
      Thread.interrupted();
    }
  }
}
