package io.millrace.model.check;

import io.millrace.api.control.Trait;
import io.millrace.model.Problem;
import io.millrace.model.Problems;
import io.millrace.model.catalogue.Catalogue;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.job.Job;
import io.millrace.model.job.JobComponent;
import io.millrace.model.job.JobReader;
import io.millrace.model.plan.Call;
import io.millrace.model.plan.JavaSetup;
import io.millrace.model.plan.Plan;
import io.millrace.model.plan.Step;
import io.millrace.model.plan.Subjob;
import io.millrace.model.project.FormatVersion;
import io.millrace.model.project.Project;
import io.millrace.model.project.SharedFiles;
import io.millrace.model.yaml.Scalar;
import io.millrace.model.yaml.YamlFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One check of one job file. */
final class JobCheck {
  private final YamlFile file;
  private final SharedFiles shared;
  private final Problems problems = new Problems();
  private final SecretFinder secrets = new SecretFinder();
  private final Job job;

  JobCheck(Catalogue catalogue, YamlFile file) {
    this.file = file;
    shared = new SharedFiles(Project.around(file.source().file()));
    problems.addAll(file.problems());
    job = new JobReader(catalogue, shared, problems).read(file);
  }

  CheckedJob run() {
    List<ContextValues> contexts = ContextValues.all(job.contexts(), shared.project().root());
    ContextCheck.run(job, contexts, secrets, problems);
    Wiring wiring = new Wiring(job, problems);
    for (JobComponent component : job.components().values()) {
      if (component.has(Trait.CHANGES_CONTEXT) && !wiring.leftOut().contains(component.id())) {
        contexts.forEach(ContextValues::mayChange);
      }
    }
    Flows flows = new Flows(job);
    Map<String, ComponentCheck> checks = new HashMap<>();
    for (JobComponent component : wiring.flowOrder()) {
      Problems own = wiring.problemsOf(component);
      Inputs inputs = flows.inputsOf(component, own);
      ComponentType type = component.type();
      if (type != null) {
        Settings settings = SettingsReader.read(component, type, shared, own);
        ComponentCheck check = new ComponentCheck(component, type, settings, inputs, own);
        flows.put(component.id(), check.plan(contexts, flows.linkedOutputs(component.id())));
        secrets.inSettings(settings, contexts);
        checks.put(component.id(), check);
      }
    }
    Map<String, Step> steps = new LinkedHashMap<>();
    for (String id : job.components().keySet()) {
      ComponentCheck check = checks.get(id);
      if (check != null) {
        steps.put(id, check.step(wiring.triggersOf(id), job.statistics()));
      }
    }
    List<Subjob> subjobs = wiring.subjobs();
    NameCheck names = new NameCheck(job, subjobs, steps, flows);
    JavaSetupCheck java = new JavaSetupCheck(job.java(), shared, contexts.get(0), problems);
    ChildFinder children = new ChildFinder(shared, file.source().file());
    for (JobComponent component : job.components().values()) {
      ComponentCheck check = checks.get(component.id());
      if (!wiring.leftOut().contains(component.id())) {
        names.check(
            component, check == null ? null : check.settings(), problems.about(component.id()));
      }
      if (check != null && !wiring.leftOut().contains(component.id())) {
        java.add(check.settings().imports, check.settings().jars, component.id());
        for (ChildFinder.Request child : check.children()) {
          children.add(component.id(), child, problems.about(component.id()));
        }
      }
    }
    List<Problem> found = shownProblems();
    Map<String, Step> active = new LinkedHashMap<>(steps);
    active.keySet().removeAll(wiring.leftOut());
    Plan plan =
        found.isEmpty()
            ? plan(
                job,
                List.copyOf(active.values()),
                subjobs,
                shared,
                secrets,
                java.result(),
                children.calls())
            : null;
    return new CheckedJob(job, found, plan, steps, wiring.leftOut(), subjobs, secrets.found());
  }

  /** What follows from a newer format, or from a file that breaks off, would only mislead. */
  private List<Problem> shownProblems() {
    Problem refusal = FormatVersion.refusal(file);
    if (refusal != null) {
      return List.of(refusal);
    }
    return file.complete() ? secrets.masked(problems.sorted()) : file.problems();
  }

  static Plan plan(
      Job job,
      List<Step> steps,
      List<Subjob> subjobs,
      SharedFiles shared,
      SecretFinder secrets,
      JavaSetup java,
      List<Call> calls) {
    Map<String, Map<String, String>> sets = new LinkedHashMap<>();
    for (Map.Entry<String, Map<String, Scalar>> set : job.contexts().sets().entrySet()) {
      Map<String, String> texts = new LinkedHashMap<>();
      for (Map.Entry<String, Scalar> value : set.getValue().entrySet()) {
        texts.put(value.getKey(), value.getValue().text());
      }
      sets.put(set.getKey(), texts);
    }
    Path path = job.file().source().file().toAbsolutePath().normalize();
    List<Path> files = new ArrayList<>(shared.needed());
    files.add(0, path);
    Scalar zone = job.timeZone();
    return new Plan(
        job.name(),
        path,
        job.description(),
        zone == null ? null : zone.text(),
        shared.project().root(),
        shared.project().isDeclared(),
        List.copyOf(job.contexts().parameters().values()),
        sets,
        steps,
        subjobs,
        files,
        secrets.found(),
        java,
        calls,
        List.of());
  }
}
