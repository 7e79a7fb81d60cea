package io.millrace.cli;

import static java.util.Objects.requireNonNull;

import io.millrace.compiler.Compilation;
import io.millrace.compiler.CompiledJob;
import io.millrace.compiler.JobCompiler;
import io.millrace.compiler.cache.JobCache;
import io.millrace.model.Problem;
import io.millrace.model.check.CheckedJob;
import io.millrace.model.check.Checker;
import io.millrace.model.plan.Plan;
import io.millrace.model.project.Project;
import io.millrace.runtime.ClassPath;
import io.millrace.runtime.Host;
import io.millrace.runtime.Status;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description = "Show every problem of some jobs or of a project. Needs no server or secret.")
final class CheckCommand implements Callable<Integer> {
  private final Host host;

  @Parameters(
      paramLabel = "JOB|PROJECT",
      description = "Job files or folders. Default: this folder.")
  List<String> targets = new ArrayList<>();

  CheckCommand(Host host) {
    this.host = host;
  }

  @Override
  public Integer call() {
    long start = System.currentTimeMillis();
    Toolchain toolchain = new Toolchain(host);
    JobCache cache =
        new JobCache(JobCache.directory(host), ClassPath.of(Main.class.getClassLoader()));
    JobCompiler compiler = toolchain.compiler();
    Checker checker = new Checker(toolchain.catalogue());
    List<String> names = targets.isEmpty() ? List.of(".") : targets;
    List<Path> files = toolchain.jobFiles(names);
    List<CheckedJob> jobs = files.parallelStream().map(checker::check).toList();
    List<Problem> problems =
        new ArrayList<>(
            jobs.parallelStream()
                .flatMap(job -> compile(job, compiler, cache, start).stream())
                .toList());
    problems.addAll(checker.checkProjectsIn(names.stream().map(host::path).toList(), jobs));
    for (String name : names) {
      Project project = Project.around(host.path(name));
      if (project.root().equals(host.path(name).normalize())) {
        problems.addAll(compiler.checkRoutines(project, jarsOf(jobs)));
      }
    }
    if (!problems.isEmpty()) {
      toolchain.report(problems);
      return Status.INVALID.exitCode();
    }
    host.err()
        .println(
            "no problems in "
                + (files.size() == 1 ? host.show(files.get(0)) : files.size() + " jobs"));
    return 0;
  }

  /** Returns a job's problems. One that the cache has is known to have none. */
  private static List<Problem> compile(
      CheckedJob job, JobCompiler compiler, JobCache cache, long start) {
    Plan plan = job.plan();
    // The cache does not look into a job's own jars.
    CompiledJob known = plan == null ? null : cache.find(plan.file());
    if (known != null && known.jars().isEmpty()) {
      return List.of();
    }
    Compilation compilation = compiler.compile(job);
    CompiledJob compiled = compilation.job();
    if (plan != null && compiled != null) {
      cache.keep(plan.file(), requireNonNull(compilation.plan()), compiled, start);
    }
    return compilation.problems();
  }

  private static List<Path> jarsOf(List<CheckedJob> jobs) {
    Set<Path> jars = new LinkedHashSet<>();
    for (CheckedJob job : jobs) {
      Plan plan = job.plan();
      if (plan != null) {
        jars.addAll(plan.java().jars());
      }
    }
    return List.copyOf(jars);
  }
}
