package io.millrace.runtime.control;

import io.millrace.api.control.Event;
import io.millrace.runtime.job.Step;
import io.millrace.runtime.job.Subjob;
import io.millrace.runtime.state.Run;
import io.millrace.runtime.state.Tally;

/** Tells the catchers when the components of a subjob that have the option begin and end. */
final class Statistics {
  private final Run run;
  private final Subjob subjob;
  private final long start = System.nanoTime();

  Statistics(Run run, Subjob subjob) {
    this.run = run;
    this.subjob = subjob;
    for (Step<?> step : subjob.inFlowOrder()) {
      if (step.hasStatistics()) {
        run.events().tell(new Event.Begin(step.id()));
      }
    }
  }

  void end(boolean succeeded) {
    long millis = (System.nanoTime() - start) / 1_000_000;
    for (Step<?> step : subjob.inFlowOrder()) {
      Tally tally = run.tally(step.id());
      if (step.hasStatistics()) {
        run.events()
            .tell(
                new Event.End(
                    step.id(),
                    succeeded,
                    millis,
                    tally.visible(Tally.ROWS),
                    tally.visible(Tally.REJECTED)));
      }
    }
  }
}
