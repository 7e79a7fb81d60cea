package io.millrace.runtime.flow;

import io.millrace.api.control.ChildJob;
import io.millrace.runtime.Host;
import io.millrace.runtime.RunOptions;
import io.millrace.runtime.job.Job;
import io.millrace.runtime.job.Step;
import io.millrace.runtime.job.Subjob;
import io.millrace.runtime.state.ContextValues;
import io.millrace.runtime.state.Run;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the libraries that a job's components ask for with one run's values, which the job was not
 * compiled with: a parameter or the environment may turn a local path into a remote one.
 */
public final class WantedLibraries {
  private final Set<String> libraries = new HashSet<>();

  /** Each child job with the values that it has been planned with. */
  private final Set<List<@Nullable Object>> planned = new HashSet<>();

  private WantedLibraries() {}

  /**
   * Plans the components that have macros, in a run that never starts. The real run reports any
   * mistake.
   */
  public static Set<String> of(Job job, RunOptions options, Host host, Path project) {
    WantedLibraries wanted = new WantedLibraries();
    try {
      if (!varyingSteps(job).isEmpty()) {
        wanted.add(new Run(job, options.valuesOnly(), host, project));
      }
    } catch (RuntimeException reportedLater) {
      return Set.of();
    }
    return wanted.libraries;
  }

  private static List<Step<?>> varyingSteps(Job job) {
    List<Step<?>> steps = new ArrayList<>();
    for (Subjob subjob : job.subjobs()) {
      for (Step<?> step : subjob.steps()) {
        if (step.variesByRun()) {
          steps.add(step);
        }
      }
    }
    return steps;
  }

  private void add(Run run) {
    run.scope().allowStandIns();
    for (Step<?> step : varyingSteps(run.job())) {
      try {
        for (ChildJob call : plan(step, run)) {
          addChild(call, run);
        }
      } catch (RuntimeException | LinkageError reportedLater) {
        // The other components may still ask for something.
      }
    }
  }

  /** No library depends on a component's input, so each is planned without one. */
  private <S extends Record> List<ChildJob> plan(Step<S> step, Run run) {
    Planned<S> component = new Planned<>(step, run);
    try {
      component.planAlone();
    } finally {
      libraries.addAll(component.libraries());
    }
    return component.children();
  }

  private void addChild(ChildJob call, Run run) {
    if (run.job().hasChild(call.name())) {
      Run child = run.child(run.job().loadChild(call.name()), call);
      ContextValues values = child.scope().parameters();
      if (planned.add(
          Arrays.asList(child.job().getClass(), values.setName(), values.givenValues()))) {
        add(child);
      }
    }
  }
}
