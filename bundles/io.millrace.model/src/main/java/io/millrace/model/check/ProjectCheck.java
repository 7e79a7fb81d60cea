package io.millrace.model.check;

import io.millrace.model.Position;
import io.millrace.model.Problem;
import io.millrace.model.Problems;
import io.millrace.model.catalogue.Catalogue;
import io.millrace.model.job.JobReader;
import io.millrace.model.project.Project;
import io.millrace.model.project.SchemaReader;
import io.millrace.model.project.SharedFiles;
import io.millrace.model.yaml.Expect;
import io.millrace.model.yaml.Keys;
import io.millrace.model.yaml.Node;
import io.millrace.model.yaml.Pair;
import io.millrace.model.yaml.YamlFile;
import io.millrace.support.text.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Adds to the problems of a project's jobs those that no single job shows. */
final class ProjectCheck {
  private final Catalogue catalogue;
  private final Project project;
  private final SharedFiles shared;
  private final List<CheckedJob> jobs;
  private final Problems problems = new Problems();

  ProjectCheck(Catalogue catalogue, Project project, List<CheckedJob> jobs) {
    this.catalogue = catalogue;
    this.project = project;
    this.jobs = jobs;
    shared = new SharedFiles(project);
  }

  List<Problem> run() {
    jobs.forEach(job -> problems.addAll(job.problems()));
    checkJobNames();
    Keys keys = new JobReader(catalogue, shared, problems).readProject();
    for (Pair set : Expect.pairs(keys.get("contexts"), "'contexts'", problems)) {
      checkSet(Expect.pairs(set.value(), "a named context", problems));
    }
    contents(Project.CONTEXTS).forEach(set -> checkSet(set.pairs()));
    for (SharedFiles.Content schema : contents(Project.SCHEMAS)) {
      new SchemaReader(problems).read(schema.pairs(), schema.root());
    }
    // Which keys a connection may have depends on the component that uses it.
    contents(Project.CONNECTIONS);
    return problems.sorted();
  }

  private List<SharedFiles.Content> contents(String folder) {
    List<SharedFiles.Content> contents = new ArrayList<>();
    for (String name : project.names(folder)) {
      SharedFiles.Content content =
          Project.isName(name) ? shared.read(project.file(folder, name), problems) : null;
      if (content != null) {
        contents.add(content);
      }
    }
    return contents;
  }

  /** Jars and history go by a job's name, so no two jobs of one project may share it. */
  private void checkJobNames() {
    Map<String, Path> fileByName = new HashMap<>();
    for (CheckedJob checked : jobs) {
      YamlFile file = checked.job().file();
      Path path = file.source().file();
      String name = checked.job().name();
      Path first = fileByName.putIfAbsent(Project.around(path).root() + "/" + name, path);
      if (first != null) {
        Node stated = file.root().at(List.of("job"));
        problems.add(
            stated == null ? Position.startOf(path) : stated.position(),
            "the job in " + first + " is also named '" + name + "'");
      }
    }
  }

  /** A shared set may hold what no job uses yet, but not the near miss of a name that one does. */
  private void checkSet(Collection<Pair> values) {
    Set<String> declared = new TreeSet<>();
    jobs.forEach(job -> declared.addAll(job.job().contexts().parameters().keySet()));
    Set<String> unset = new TreeSet<>(declared);
    values.forEach(value -> unset.remove(value.name()));
    for (Pair value : values) {
      if (!declared.contains(value.name()) && Names.nearest(value.name(), unset) != null) {
        problems.add(
            value.key().position(),
            "no job has a parameter '" + value.name() + "'" + Names.hint(value.name(), unset));
      }
    }
  }
}
