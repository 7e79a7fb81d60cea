package io.millrace.runtime.flow;

import io.millrace.runtime.job.Step;
import io.millrace.runtime.job.Subjob;
import io.millrace.runtime.state.Run;
import io.millrace.runtime.state.RunScope;
import java.util.HashMap;
import java.util.Map;

/**
 * Builds and plans a subjob's settings without running it, so that a wrong value stops nothing half
 * way.
 */
public final class Trial {
  private Trial() {}

  /**
   * Tries as much of a subjob as is known before the job starts.
   *
   * @param certain whether the subjob is sure to run; if not, it may lack values
   * @throws ComponentFailure for a setting that is wrong
   */
  public static void of(Subjob subjob, Run run, boolean certain) {
    Map<String, Planned<?>> planned = new HashMap<>();
    for (Step<?> step : subjob.inFlowOrder()) {
      try {
        Planned<?> component = new Planned<>(step, run);
        if (component.plan(planned)) {
          planned.put(step.id(), component);
        }
      } catch (RuntimeException | LinkageError e) {
        if (certain && !(e instanceof RunScope.NotKnownYet)) {
          throw ComponentFailure.of(step.id(), e);
        }
      }
    }
  }
}
