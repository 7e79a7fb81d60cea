package io.millrace.cli;

import static java.util.Objects.requireNonNullElse;

import io.millrace.compiler.JobCompiler;
import io.millrace.model.Problem;
import io.millrace.model.catalogue.Catalogue;
import io.millrace.model.project.Project;
import io.millrace.runtime.Host;
import io.millrace.runtime.UsageException;
import io.millrace.support.text.Names;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The catalogue and compiler of one command, and how it finds jobs and shows their problems. */
final class Toolchain {
  private final Host host;
  private final Catalogue catalogue = Catalogue.of(Main.class.getClassLoader());

  Toolchain(Host host) {
    this.host = host;
  }

  Catalogue catalogue() {
    return catalogue;
  }

  JobCompiler compiler() {
    return new JobCompiler(catalogue, Main.class.getClassLoader());
  }

  /** Returns a job file's absolute path. Its ending may be left out. */
  static Path jobFile(String name, Host host) {
    Path path = host.path(name).normalize();
    if (Files.isRegularFile(path)) {
      return path;
    }
    Path withEnding = Path.of(path + Project.JOB_ENDING);
    if (Files.isRegularFile(withEnding)) {
      return withEnding;
    }
    boolean folder = Files.isDirectory(path);
    List<String> nearby = new ArrayList<>();
    for (File file :
        requireNonNullElse(
            (folder ? path : path.resolveSibling(".")).toFile().listFiles(), new File[0])) {
      if (file.getName().endsWith(Project.JOB_ENDING)) {
        nearby.add(file.getName());
      }
    }
    Collections.sort(nearby);
    throw new UsageException(
        (folder ? name + " is a folder, not a job file" : "there is no job file " + name)
            + Names.hint(String.valueOf(path.getFileName()), nearby));
  }

  /** Returns the job files that the names stand for: themselves, or all in a folder. */
  List<Path> jobFiles(List<String> names) {
    Set<Path> files = new LinkedHashSet<>();
    for (String name : names) {
      Path path = host.path(name).normalize();
      List<Path> found =
          Files.isDirectory(path) ? Project.jobsUnder(path) : List.of(jobFile(name, host));
      if (found.isEmpty()) {
        throw new UsageException("there is no *" + Project.JOB_ENDING + " file in " + name);
      }
      files.addAll(found);
    }
    return List.copyOf(files);
  }

  /** Prints each problem once, since jobs share files, and then how many there were. */
  void report(List<Problem> problems) {
    Set<String> lines = new LinkedHashSet<>();
    for (Problem problem : problems) {
      lines.add(problem.spelt(host::show));
    }
    lines.forEach(host.err()::println);
    host.err().println(lines.size() + (lines.size() == 1 ? " problem" : " problems"));
  }
}
