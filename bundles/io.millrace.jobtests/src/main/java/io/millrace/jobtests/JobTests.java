package io.millrace.jobtests;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Link;
import io.millrace.compiler.Compilation;
import io.millrace.model.Problem;
import io.millrace.model.Problems;
import io.millrace.runtime.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Some test files, checked against their jobs and ready to run. */
public final class JobTests {
  public static final String ENDING = ".test.yaml";

  private record Staged(JobTest test, Staging staging) {}

  private record Suite(TestFile file, Compilation job, Cast cast, List<Staged> tests) {}

  private final Problems problems = new Problems();
  private final List<Suite> suites = new ArrayList<>();
  private final boolean recording;

  /**
   * Reads the files, and compiles each job once.
   *
   * @param recording whether a run rewrites what the tests expect
   */
  public JobTests(List<Path> files, Function<Path, Compilation> compiler, boolean recording) {
    this.recording = recording;
    List<TestFile> sound = new ArrayList<>();
    for (Path path : files) {
      int before = problems.count();
      TestFile file = TestFile.read(path, problems);
      if (problems.count() == before) {
        sound.add(file);
      }
    }
    Map<Path, Compilation> jobs =
        sound.stream()
            .map(TestFile::job)
            .distinct()
            .parallel()
            .collect(Collectors.toMap(job -> job, compiler));
    sound.forEach(file -> stage(file, requireNonNull(jobs.get(file.job()))));
  }

  /** The job file that a test file is about, as far as it says. */
  public static Path jobOf(Path testFile) {
    return TestFile.read(testFile, new Problems()).job();
  }

  private void stage(TestFile file, Compilation job) {
    problems.addAll(job.problems());
    if (job.job() != null) {
      Cast cast = new Cast(requireNonNull(job.plan()));
      List<Staged> tests =
          file.tests().stream()
              .map(test -> new Staged(test, new Staging(test, cast, recording, problems)))
              .toList();
      suites.add(new Suite(file, job, cast, tests));
    }
  }

  /** The mistakes in the test files and their jobs. With any, nothing may be run. */
  public List<Problem> problems() {
    return problems.sorted();
  }

  /** The libraries that the components which are not replaced ask for. */
  public List<String> libraries() {
    return suites.stream()
        .flatMap(suite -> suite.tests().stream())
        .flatMap(test -> test.staging().libraries().stream())
        .toList();
  }

  /** Runs, one at a time, the tests whose names pass a filter. */
  public void run(
      Predicate<String> names, ClassLoader loader, Host host, Consumer<TestResult> listener)
      throws IOException {
    for (Suite suite : suites) {
      Recording record = new Recording(suite.file());
      for (Staged test : suite.tests()) {
        if (names.test(test.test().name().text())) {
          listener.accept(run(suite, test, record, loader, host));
        }
      }
      record.save();
    }
  }

  private TestResult run(
      Suite suite, Staged staged, Recording record, ClassLoader loader, Host host)
      throws IOException {
    long start = System.nanoTime();
    JobTest test = staged.test();
    Rig rig =
        new Rig(
            requireNonNull(suite.job().plan()),
            "",
            suite.cast(),
            staged.staging(),
            captures(test, suite.cast()),
            recording);
    Observed observed =
        Observed.run(requireNonNull(suite.job().job()).load(loader), rig, test.options(), host);
    List<Problem> differences;
    boolean recorded = false;
    if (recording) {
      Problems wrongEnd = new Problems();
      Verdict.checkEnd(test, observed, wrongEnd);
      differences = wrongEnd.sorted();
      recorded = differences.isEmpty() && record.record(test, suite.cast(), observed);
    } else {
      differences = Verdict.of(test, observed);
    }
    long millis = (System.nanoTime() - start) / 1_000_000;
    return new TestResult(
        suite.file().path(), test.name().text(), differences, recorded, observed.log(), millis);
  }

  private Map<Link, Capture> captures(JobTest test, Cast cast) {
    List<Link> links = new ArrayList<>();
    test.expected().stream()
        .filter(JobTest.Expected::concernsRows)
        .forEach(expected -> links.add(Link.parse(expected.link().text())));
    if (recording && test.expected().isEmpty()) {
      links.addAll(cast.sinks());
    }
    Map<Link, Capture> captures = new ConcurrentHashMap<>();
    links.forEach(link -> captures.put(link, new Capture(link.toString())));
    return captures;
  }
}
