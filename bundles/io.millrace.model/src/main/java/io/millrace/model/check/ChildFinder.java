package io.millrace.model.check;

import static java.util.Objects.requireNonNull;

import io.millrace.api.control.ChildJob;
import io.millrace.model.Position;
import io.millrace.model.Problems;
import io.millrace.model.plan.Call;
import io.millrace.model.project.Project;
import io.millrace.model.project.SharedFiles;
import io.millrace.support.text.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Finds the files of the jobs that a job calls. */
final class ChildFinder {
  /** A call as a component declared it. */
  record Request(ChildJob call, Position position, Map<String, Call.Argument> context) {}

  private final SharedFiles shared;
  private final Path folder;
  private final List<Call> calls = new ArrayList<>();

  ChildFinder(SharedFiles shared, Path jobFile) {
    this.shared = shared;
    folder = requireNonNull(jobFile.toAbsolutePath().normalize().getParent());
  }

  void add(String component, Request request, Problems problems) {
    ChildJob call = request.call();
    try {
      calls.add(
          new Call(
              component,
              call.name(),
              find(call.name()),
              request.position(),
              call.contextSet(),
              request.context()));
    } catch (IllegalArgumentException e) {
      problems.add(request.position(), String.valueOf(e.getMessage()));
    }
  }

  List<Call> calls() {
    return calls;
  }

  /** Looks beside the caller, then in the project's folder, and then everywhere below that. */
  private Path find(String name) {
    Project project = shared.project();
    String fileName = name.endsWith(Project.JOB_ENDING) ? name : name + Project.JOB_ENDING;
    for (Path start : List.of(folder, project.root())) {
      Path file = start.resolve(fileName).normalize();
      if (!file.startsWith(project.root())) {
        throw new IllegalArgumentException("a child job must be in its caller's project");
      }
      if (shared.has(file)) {
        return file;
      }
    }
    List<Path> found = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (Path job : project.jobs()) {
      names.add(String.valueOf(job.getFileName()).replace(Project.JOB_ENDING, ""));
      if (job.endsWith(fileName)) {
        found.add(job);
      }
    }
    if (found.isEmpty()) {
      throw new IllegalArgumentException(
          "the project has no job file '" + name + "'" + Names.hint(name, names));
    }
    if (found.size() > 1) {
      throw new IllegalArgumentException(
          "this could be "
              + project.root().relativize(found.get(0))
              + " or "
              + project.root().relativize(found.get(1))
              + "; add the folder");
    }
    return found.get(0);
  }
}
