package io.millrace.model.project;

import io.millrace.model.Problem;
import io.millrace.model.Problems;
import io.millrace.model.yaml.Node;
import io.millrace.model.yaml.Pair;
import io.millrace.model.yaml.Scalar;
import io.millrace.model.yaml.YamlFile;
import io.millrace.support.text.Names;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a project's shared files for one check, each once, and remembers which it needed. */
public final class SharedFiles {
  /** A file's top-level pairs, without the format. */
  public record Content(Node root, List<Pair> pairs) {}

  private final Project project;
  private final Set<Path> needed = new LinkedHashSet<>();
  private final Map<Path, YamlFile> files = new HashMap<>();

  public SharedFiles(Project project) {
    this.project = project;
    needed.addAll(project.lookedAt());
  }

  public Project project() {
    return project;
  }

  /** The files that were read or looked for, and the folders that were listed. */
  public List<Path> needed() {
    return List.copyOf(needed);
  }

  /** Returns whether a file exists, and remembers that the check depends on it. */
  public boolean has(Path file) {
    needed.add(file);
    return Files.isRegularFile(file);
  }

  /** Lists one of the project's folders. */
  public List<String> names(String folder) {
    needed.add(project.root().resolve(folder));
    return project.names(folder);
  }

  /** Returns the file that a job names; or reports why it cannot be had, and returns null. */
  public @Nullable Content named(String folder, Scalar name, Problems problems) {
    if (name.text().contains("${")) {
      problems.add(
          name.position(),
          "the name of a file in "
              + folder
              + "/ cannot hold a macro, as it is read before the run");
      return null;
    }
    if (!Project.isName(name.text())) {
      // It may be a URL with a password, so it is not shown.
      problems.add(
          name.position(),
          "this must be keys with values, or the name of a file in " + folder + "/");
      return null;
    }
    Path file = project.file(folder, name.text());
    needed.add(file);
    if (!Files.exists(file)) {
      problems.add(name.position(), absence(folder, name.text()));
      return null;
    }
    return read(file, problems);
  }

  /** The message for a name that the folder lacks. */
  public String absence(String folder, String name) {
    String path = folder + "/" + name;
    if (Files.exists(project.root().resolve(path + ".yml"))) {
      return "rename " + path + ".yml to " + path + ".yaml";
    }
    return "there is no " + path + ".yaml in the project" + Names.hint(name, project.names(folder));
  }

  /** Returns a file's content; or reports why it cannot be had, and returns null. */
  public @Nullable Content read(Path path, Problems problems) {
    needed.add(path);
    YamlFile file = files.get(path);
    if (file == null) {
      file = YamlFile.read(project.shown(path));
      files.put(path, file);
    }
    Problem refusal = FormatVersion.refusal(file);
    List<Problem> found = refusal == null ? file.problems() : List.of(refusal);
    for (Problem problem : found) {
      problems.add(problem.position(), problem.message());
    }
    if (refusal != null || !file.complete()) {
      return null;
    }
    return new Content(file.root(), FormatVersion.content(file.root(), "this file", problems));
  }
}
