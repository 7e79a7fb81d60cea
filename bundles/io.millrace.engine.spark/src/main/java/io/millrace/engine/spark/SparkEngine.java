package io.millrace.engine.spark;

import io.millrace.runtime.engine.Engine;
import io.millrace.runtime.engine.Workers;
import io.millrace.runtime.job.Step;
import io.millrace.runtime.job.Subjob;
import io.millrace.runtime.state.Run;
import io.millrace.support.hadoop.Surroundings;
import io.millrace.support.spark.SparkInstance;
import io.millrace.support.spark.SparkProperties;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** {@code --engine spark}. */
public final class SparkEngine implements Engine {
  @Override
  public String name() {
    return "spark";
  }

  @Override
  public Workers open(Run run, List<Step<?>> subjob) throws IOException {
    SparkInstance instance =
        namedIn(subjob, run)
            .or(() -> namedIn(steps(run), run))
            .or(() -> namedIn(steps(run.outermost()), run.outermost()))
            .orElse(SparkInstance.DEFAULT);
    Surroundings surroundings =
        Surroundings.of(
            run.host().environment()::get, run.host().workingDirectory(), run.screen()::println);
    return new SparkWorkers(run, new SparkProperties(instance, surroundings), surroundings);
  }

  private static List<Step<?>> steps(Run run) {
    return run.job().subjobs().stream()
        .map(Subjob::steps)
        .<Step<?>>flatMap(Collection::stream)
        .toList();
  }

  private static Optional<SparkInstance> namedIn(List<Step<?>> steps, Run run) {
    return steps.stream()
        .filter(step -> SparkInstance.User.class.isAssignableFrom(step.component().settings()))
        .findFirst()
        .map(step -> ((SparkInstance.User) step.settings(run.scope())).spark());
  }
}
