package io.millrace.runtime.flow;

import io.millrace.api.RunContext;
import io.millrace.api.control.Held;
import io.millrace.runtime.state.Run;
import java.util.List;

/**
 * What a source does for good once its rows have arrived. Until then, no run can resume past it.
 */
public record Receipt(String component, RunContext.Step step) implements Held {
  public void give(Run run) {
    run.journal().changing(component, true);
    try {
      step.run();
    } catch (Exception e) {
      throw ComponentFailure.afterCommit(component, e);
    }
  }

  @Override
  public List<String> unsaved() {
    return List.of(component);
  }
}
