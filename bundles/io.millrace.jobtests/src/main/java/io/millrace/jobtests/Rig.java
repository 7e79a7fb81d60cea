package io.millrace.jobtests;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Action;
import io.millrace.api.Component;
import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.api.Sink;
import io.millrace.api.control.Trait;
import io.millrace.api.data.Batch;
import io.millrace.model.plan.Plan;
import io.millrace.runtime.job.Harness;
import io.millrace.runtime.job.Job;
import io.millrace.runtime.job.Step;
import io.millrace.runtime.job.Subjob;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Puts a test's stand-ins and captures into a loaded job, and into each job that it calls.
 *
 * @param prefix what the test writes before the IDs of this job
 * @param recording whether all saved rejects are captured, expected or not
 */
record Rig(
    Plan plan,
    String prefix,
    Cast cast,
    Staging staging,
    Map<Link, Capture> captures,
    boolean recording)
    implements Harness {

  void attachTo(Job job) {
    job.putUnderTest(this);
    for (Subjob subjob : job.subjobs()) {
      for (Step<?> step : List.copyOf(subjob.steps())) {
        subjob.put(replacement(step));
        captures.forEach(
            (link, capture) -> {
              if (link.component().equals(prefix + step.id()) && !cast.isSavedReject(link)) {
                String output = new Link(step.id(), link.output()).toString();
                subjob.put(capture.reading(cast.takesRows(link) ? step.inputs() : List.of(output)));
              }
            });
      }
    }
  }

  private Step<?> replacement(Step<?> step) {
    Path file = staging.file(prefix + step.id());
    if (file != null) {
      return Replacement.reading(file, step);
    }
    StandIn.Part part = staging.part(prefix + step.id());
    if (part == null && (isReal(step.id()) || !writes(step.component()))) {
      return step;
    }
    var checked =
        plan.steps().stream().filter(own -> own.id().equals(step.id())).findFirst().orElseThrow();
    return Replacement.by(
        StandIn.of(step.component(), checked, requireNonNullElse(part, StandIn.Part.NOTHING)),
        step);
  }

  private static boolean writes(Component<?> component) {
    return (component instanceof Sink || component instanceof Action)
        && !component.has(Trait.STAYS_INSIDE)
        && !component.has(Trait.RUNS_IN_TESTS);
  }

  @Override
  public void prepareChild(String caller, Job child) {
    Plan called =
        plan.children().stream()
            .filter(own -> own.name().equals(child.name()))
            .findFirst()
            .orElseThrow();
    new Rig(called, prefix + caller + "/", cast, staging, captures, recording).attachTo(child);
  }

  @Override
  public void rejectsSaved(String component, Batch rejects) {
    Link link = new Link(prefix + component, Output.REJECT);
    Capture capture =
        recording
            ? captures.computeIfAbsent(link, unused -> new Capture(link.toString()))
            : captures.get(link);
    if (capture != null) {
      capture.add(rejects);
    }
  }

  @Override
  public boolean isReal(String component) {
    return staging.isReal(prefix + component);
  }
}
