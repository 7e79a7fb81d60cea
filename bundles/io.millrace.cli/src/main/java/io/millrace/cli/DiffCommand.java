package io.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.model.Problem;
import io.millrace.model.catalogue.Catalogue;
import io.millrace.model.check.CheckedJob;
import io.millrace.model.check.Checker;
import io.millrace.model.project.FormatVersion;
import io.millrace.model.yaml.YamlFile;
import io.millrace.review.diff.JobDiff;
import io.millrace.runtime.Host;
import io.millrace.runtime.Status;
import io.millrace.runtime.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "diff", description = "Say in words what changed between two versions of a job.")
final class DiffCommand implements Callable<Integer> {
  /** Git gives the path, then a file, hash and mode for each version; and two more for a rename. */
  private static final int GIT_ARGUMENTS = 7;

  private final Host host;

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "The old job file and the new one.")
  List<String> files = new ArrayList<>();

  @Option(names = "--git", description = "Take the arguments that git gives a diff driver.")
  boolean git;

  DiffCommand(Host host) {
    this.host = host;
  }

  @Override
  public Integer call() throws IOException {
    Toolchain toolchain = new Toolchain(host);
    if (git) {
      Terminal.print(host, forGit(toolchain.catalogue()));
      return 0; // Git gives up on any other.
    }
    if (files.size() != 2) {
      throw new UsageException("diff takes two job files: millrace diff OLD NEW");
    }
    Checker checker = new Checker(toolchain.catalogue());
    CheckedJob before = checker.check(Toolchain.jobFile(files.get(0), host));
    CheckedJob after = checker.check(Toolchain.jobFile(files.get(1), host));
    List<Problem> problems = unreadable(before, after);
    if (!problems.isEmpty()) {
      toolchain.report(problems);
      return Status.INVALID.exitCode();
    }
    Terminal.print(host, words(before, after, toolchain.catalogue()));
    return 0;
  }

  private String forGit(Catalogue catalogue) throws IOException {
    String path = files.get(0);
    if (files.size() < GIT_ARGUMENTS) {
      return path + " is not merged";
    }
    String newPath = files.size() > GIT_ARGUMENTS ? files.get(GIT_ARGUMENTS) : path;
    CheckedJob before = version(catalogue, path, files.get(1));
    CheckedJob after = version(catalogue, newPath, files.get(4));
    List<Problem> problems = unreadable(before, after);
    String heading = "job " + path + (newPath.equals(path) ? "" : ", now " + newPath) + "\n";
    return heading
        + (problems.isEmpty()
                ? words(before, after, catalogue)
                : "cannot be compared (git diff --no-ext-diff shows the text): "
                    + problems.get(0).message())
            .indent(2);
  }

  /** Checks a version in the place of the real file, so that its project is found. */
  private CheckedJob version(Catalogue catalogue, String path, String copy) throws IOException {
    Path file = host.path(copy);
    String text = Files.isRegularFile(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    return new Checker(catalogue).check(host.path(path), text.isBlank() ? "components: {}" : text);
  }

  private static List<Problem> unreadable(CheckedJob... jobs) {
    List<Problem> problems = new ArrayList<>();
    for (CheckedJob job : jobs) {
      YamlFile file = job.job().file();
      if (!file.problems().isEmpty() || FormatVersion.refusal(file) != null) {
        problems.addAll(job.problems());
      }
    }
    return problems;
  }

  private static String words(CheckedJob before, CheckedJob after, Catalogue catalogue) {
    List<String> lines = JobDiff.between(before, after, catalogue);
    return lines.isEmpty() ? "no change in meaning" : String.join("\n", lines);
  }
}
