package io.millrace.model.check;

import io.millrace.api.ConnectionType;
import io.millrace.api.JobException;
import io.millrace.model.Problem;
import io.millrace.model.Problems;
import io.millrace.model.catalogue.Catalogue;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.RecordType;
import io.millrace.model.job.Job;
import io.millrace.model.job.JobReader;
import io.millrace.model.plan.JavaSetup;
import io.millrace.model.plan.Plan;
import io.millrace.model.project.Project;
import io.millrace.model.project.SharedFiles;
import io.millrace.model.yaml.Pair;
import io.millrace.model.yaml.Scalar;
import io.millrace.support.text.Template;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;

/** Checks a file of {@code connections} by the installed kind of connection that it fits best. */
final class ConnectionCheck {
  private final Catalogue catalogue;
  private final SharedFiles shared;
  private final Problems problems = new Problems();

  ConnectionCheck(Catalogue catalogue, Project project) {
    this.catalogue = catalogue;
    shared = new SharedFiles(project);
  }

  CheckedConnection run(String name) {
    Project project = shared.project();
    if (!Project.isName(name)) {
      throw new JobException("give the name of a file in connections/, without its ending");
    }
    Path path = project.file(Project.CONNECTIONS, name);
    if (!Files.exists(path)) {
      throw new JobException(shared.absence(Project.CONNECTIONS, name));
    }
    SharedFiles.Content file = shared.read(path, problems);
    if (file == null) {
      throw refusal(problems.sorted());
    }
    ComponentType type =
        catalogue.all().stream()
            .filter(candidate -> candidate.component() instanceof ConnectionType<?>)
            .min(
                Comparator.comparingLong(
                    candidate ->
                        recordOf(candidate)
                            .misfits(file.pairs().stream().map(Pair::name).toList())))
            .orElseThrow(() -> new JobException("no installed component has connections"));
    Settings settings = SettingsReader.read(recordOf(type), file, name, shared, problems);
    List<Scalar> templates = settings.templates;
    Job job = new JobReader(catalogue, shared, problems).around(templates, project.shown(path));
    SecretFinder secrets = new SecretFinder();
    List<ContextValues> contexts = ContextValues.all(job.contexts(), project.root());
    ContextCheck.run(job, contexts, secrets, problems);
    secrets.inSettings(settings, contexts);
    if (problems.count() > 0) {
      throw refusal(secrets.masked(problems.sorted()));
    }
    Plan plan =
        JobCheck.plan(job, List.of(), List.of(), shared, secrets, JavaSetup.PLAIN, List.of());
    return new CheckedConnection(plan, type, macros -> bind(settings, macros));
  }

  private static Record bind(Settings settings, Template.Resolver macros) {
    Problems found = new Problems();
    Object bound = new Binder(settings, macros, found).record(settings.own);
    if (found.count() > 0) {
      throw refusal(found.sorted());
    }
    return (Record) bound;
  }

  private static RecordType recordOf(ComponentType type) {
    return RecordType.of(((ConnectionType<?>) type.component()).connectionSettings());
  }

  private static JobException refusal(List<Problem> problems) {
    return new JobException(String.join("\n", problems.stream().map(Problem::toString).toList()));
  }
}
