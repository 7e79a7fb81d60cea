package io.millrace.cli;

import io.millrace.jobtests.JobTests;
import io.millrace.jobtests.JunitReport;
import io.millrace.jobtests.TestResult;
import io.millrace.model.project.Project;
import io.millrace.runtime.Host;
import io.millrace.runtime.Status;
import io.millrace.runtime.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "test",
    description = "Run job tests: the *.test.yaml files. They write to no output.")
final class TestCommand implements Callable<Integer> {
  private final Host host;

  @Parameters(
      paramLabel = "TEST|JOB|PROJECT",
      description = "Test files, job files or folders. Default: this folder.")
  List<String> targets = new ArrayList<>();

  @Option(
      names = "--only",
      paramLabel = "TEXT",
      description = "Run the tests whose names hold this.")
  String only = "";

  @Option(names = "--junit", paramLabel = "FILE", description = "Write the results as JUnit XML.")
  @Nullable String junit;

  @Option(
      names = "--record",
      description =
          "Write what the jobs do into the tests, as what is expected. A job that is named and has no test gets one.")
  boolean recording;

  @Option(names = "--allow-none", description = "Succeed if there is no test.")
  boolean allowNone;

  TestCommand(Host host) {
    this.host = host;
  }

  @Override
  public Integer call() throws IOException {
    if (junit != null && Files.isRegularFile(host.path(junit))) {
      Files.writeString(host.path(junit), ""); // An earlier run's results must not pass for these.
    }
    Toolchain toolchain = new Toolchain(host);
    JobTests tests = new JobTests(files(), toolchain.compiler()::compile, recording);
    if (!tests.problems().isEmpty()) {
      toolchain.report(tests.problems());
      return Status.INVALID.exitCode();
    }
    MoreLibraries.require(tests.libraries());
    ClassLoader loader = Main.class.getClassLoader();
    List<TestResult> results = new ArrayList<>();
    tests.run(
        name -> name.contains(only),
        loader,
        host,
        result -> {
          results.add(result);
          show(result);
        });
    return conclude(results);
  }

  private void show(TestResult result) {
    String word = !result.passed() ? "FAILED  " : result.recorded() ? "recorded" : "passed  ";
    host.err().println(word + " " + host.show(result.file()) + ": " + result.name());
    host.err().print(result.describe(host).indent(2));
  }

  private int conclude(List<TestResult> results) throws IOException {
    if (results.isEmpty() && !allowNone) {
      throw new UsageException(
          only.isEmpty()
              ? "there is no *"
                  + JobTests.ENDING
                  + " file; millrace test JOB --record writes a first one"
              : "no test's name holds '" + only + "'");
    }
    if (junit != null) {
      JunitReport.write(results, host.path(junit), host);
    }
    long failed = results.stream().filter(result -> !result.passed()).count();
    long recorded = results.stream().filter(TestResult::recorded).count();
    host.err()
        .println(
            results.size()
                + (results.size() == 1 ? " test: " : " tests: ")
                + (results.size() - failed - recorded)
                + " passed, "
                + failed
                + " failed"
                + (recording ? ", " + recorded + " recorded" : ""));
    return (failed > 0 ? Status.FAILED : Status.SUCCEEDED).exitCode();
  }

  private List<Path> files() throws IOException {
    Set<Path> files = new LinkedHashSet<>();
    for (String name : targets.isEmpty() ? List.of(".") : targets) {
      Path path = host.path(name).normalize();
      if (Files.isDirectory(path)) {
        files.addAll(Project.filesUnder(path, JobTests.ENDING));
      } else if (name.endsWith(JobTests.ENDING)) {
        files.add(path);
      } else {
        files.addAll(testsOf(Toolchain.jobFile(name, host)));
      }
    }
    return List.copyOf(files);
  }

  private List<Path> testsOf(Path job) throws IOException {
    List<Path> files =
        Project.filesUnder(Project.around(job).root(), JobTests.ENDING).stream()
            .filter(file -> JobTests.jobOf(file).equals(job))
            .toList();
    if (!files.isEmpty() || !recording || !job.toString().endsWith(Project.JOB_ENDING)) {
      return files;
    }
    Path first =
        Path.of(
            job.toString().replaceFirst(Pattern.quote(Project.JOB_ENDING) + "$", JobTests.ENDING));
    return List.of(
        Files.exists(first) ? first : Files.writeString(first, "tests:\n  as recorded:\n"));
  }
}
