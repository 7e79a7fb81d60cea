package io.millrace.runtime.control;

import io.millrace.api.RunContext;
import io.millrace.api.Splits;
import io.millrace.api.control.ChildJob;
import io.millrace.api.control.Control;
import io.millrace.api.control.Event;
import io.millrace.api.control.Held;
import io.millrace.runtime.Status;
import io.millrace.runtime.flow.ComponentFailure;
import io.millrace.runtime.job.Harness;
import io.millrace.runtime.job.Job;
import io.millrace.runtime.state.Run;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one component may ask in order to steer or watch its run. */
public final class ComponentControl implements Control {
  private final Run run;
  private final RunContext context;

  public ComponentControl(Run run, RunContext context) {
    this.run = run;
    this.context = context;
  }

  @Override
  public Instant started() {
    return run.started();
  }

  @Override
  public Map<String, @Nullable Object> globalMap() {
    return run.scope().globalMap();
  }

  @Override
  public Set<String> contextNames() {
    return run.scope().parameters().stringPropertyNames();
  }

  @Override
  public void setContext(String name, String text) {
    run.scope().parameters().setProperty(name, text);
  }

  @Override
  public ChildJob.Outcome run(ChildJob call) {
    Run child = start(call);
    JobExecution execution = new JobExecution(child, null);
    context.onCancel(() -> execution.stop("the run was stopped"));
    List<ComponentFailure> failures = new ArrayList<>();
    Status status = Status.FAILED;
    try {
      execution.tryOut();
      failures.addAll(execution.execute());
    } catch (ComponentFailure invalid) {
      failures.add(invalid);
      status = Status.INVALID;
    } finally {
      for (Exception e : child.shared().closeAll()) {
        failures.add(ComponentFailure.of(child.job().name(), e));
      }
      run.addTallies(context.componentId() + "/", child);
    }
    if (failures.isEmpty()) {
      status = child.hasSavedRejects() ? Status.REJECTS : Status.SUCCEEDED;
    }
    return new ChildJob.Outcome(
        status.exitCode(), failures.isEmpty() ? null : failures.get(0).getMessage());
  }

  private Run start(ChildJob call) {
    Job job = run.job().loadChild(call.name());
    Harness test = run.job().harness();
    if (test != null) {
      test.prepareChild(context.componentId(), job);
    }
    return run.child(job, call);
  }

  @Override
  public Splits gathered() throws IOException {
    return run.gathered().take(context.componentId());
  }

  @Override
  public void measured(String name, long rows) {
    run.events().tell(new Event.Measurement(context.componentId(), name, rows));
  }

  @Override
  public void print(String line) {
    run.screen().println(line);
  }

  @Override
  public void hold(Held held) {
    run.holdings().add(held);
  }

  @Override
  public @Nullable Object parallelIteration() {
    return run.turn();
  }

  @Override
  public boolean holdsSecret(String text) {
    return !run.secrets().mask(text).equals(text);
  }
}
