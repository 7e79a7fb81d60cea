package io.millrace.runtime.flow;

import io.millrace.api.control.ChildJob;
import io.millrace.runtime.Host;
import io.millrace.runtime.RunOptions;
import io.millrace.runtime.job.Job;
import io.millrace.runtime.job.Step;
import io.millrace.runtime.job.Subjob;
import io.millrace.runtime.state.Run;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the libraries that a job's components ask for with one run's values, which the job was not
 * compiled with: a parameter or the environment may turn a local path into a remote one.
 */
public final class WantedLibraries {
  private WantedLibraries() {}

  /**
   * Plans the job and its children in a run that never starts. The real run reports any mistake.
   */
  public static Set<String> of(Job job, RunOptions options, Host host, Path project) {
    Set<String> libraries = new HashSet<>();
    try {
      add(new Run(job, options.valuesOnly(), host, project), new HashSet<>(), libraries);
    } catch (RuntimeException reportedLater) {
      return Set.of();
    }
    return libraries;
  }

  private static void add(Run run, Set<String> callers, Set<String> libraries) {
    callers.add(run.job().name());
    run.scope().allowStandIns();
    for (Subjob subjob : run.job().subjobs()) {
      for (Step<?> step : subjob.steps()) {
        try {
          for (ChildJob call : plan(step, run, libraries)) {
            addChild(call, run, callers, libraries);
          }
        } catch (RuntimeException | LinkageError reportedLater) {
          // The other components may still ask for something.
        }
      }
    }
    callers.remove(run.job().name());
  }

  /** No library depends on a component's input, so each is planned without one. */
  private static <S extends Record> List<ChildJob> plan(
      Step<S> step, Run run, Set<String> libraries) {
    Planned<S> planned = new Planned<>(step, run);
    try {
      planned.planAlone();
    } finally {
      libraries.addAll(planned.libraries());
    }
    return planned.children();
  }

  private static void addChild(ChildJob call, Run run, Set<String> callers, Set<String> libraries) {
    if (run.job().hasChild(call.name())) {
      Job child = run.job().loadChild(call.name());
      if (!callers.contains(child.name())) {
        add(run.child(child, call), callers, libraries);
      }
    }
  }
}
