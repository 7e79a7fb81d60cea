package io.millrace.cli;

import static java.util.Objects.requireNonNull;

import io.millrace.compiler.Compilation;
import io.millrace.compiler.CompiledJob;
import io.millrace.compiler.cache.JobCache;
import io.millrace.compiler.export.Installation;
import io.millrace.runtime.ClassPath;
import io.millrace.runtime.Host;
import io.millrace.runtime.JobRunner;
import io.millrace.runtime.RunOptions;
import io.millrace.runtime.Status;
import io.millrace.runtime.UsageException;
import io.millrace.runtime.flow.WantedLibraries;
import io.millrace.runtime.job.Job;
import io.millrace.runtime.report.Report;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code millrace run}, and what {@code preview} shares with it. */
final class RunCommand {
  /** What to do with a job once it is loaded. */
  interface Use {
    Status apply(Job job, Path project);
  }

  private static final String SPARK = "spark";
  private static final String SPARK_CONNECT = "spark-connect";

  private RunCommand() {}

  static int execute(List<String> commandLine, Host host) {
    RunOptions options = RunOptions.parse(commandLine.subList(1, commandLine.size()));
    if (options.has("--help")) {
      Terminal.print(
          host,
          "Usage: millrace run JOB [OPTIONS]\n\nCheck, compile and run a job.\n\n"
              + RunOptions.help());
      return 0;
    }
    if (options.arguments().size() != 1) {
      throw new UsageException("run takes one job file: millrace run JOB [OPTIONS]");
    }
    return withJob(
        options, commandLine, host, (job, project) -> JobRunner.run(job, options, host, project));
  }

  /** Loads the job that the options name, from the cache if it can, with the libraries it needs. */
  static int withJob(RunOptions options, List<String> commandLine, Host host, Use use) {
    ClassLoader loader = Main.class.getClassLoader();
    Installation installation = new Installation(loader);
    List<String> jars = new ArrayList<>();
    List<String> libraries = new ArrayList<>();
    for (String name : options.libraries()) {
      (installation.isLarge(name) ? libraries : jars).add(name);
    }
    List<Path> named = ClassPath.missing(jars, host, loader);
    if (!named.isEmpty()) {
      return ClassPath.relaunch(Main.class, named, commandLine);
    }
    Path file = Toolchain.jobFile(options.arguments().get(0), host);
    JobCache cache = new JobCache(JobCache.directory(host), installation.classPath());
    CompiledJob job = cache.find(file);
    if (job == null) {
      job = compile(file, cache, options, host);
    }
    if (job == null) {
      return Status.INVALID.exitCode();
    }
    Job loaded = job.load(loader);
    libraries.addAll(WantedLibraries.of(loaded, options, host, job.project()));
    addPlanned(libraries, job.libraries(), options);
    List<Path> large = installation.jarsOffTheClassPath(libraries);
    large.removeAll(installation.classPath());
    return large.isEmpty()
        ? use.apply(loaded, job.project()).exitCode()
        : ClassPath.relaunch(Main.class, large, commandLine);
  }

  /**
   * Adds the libraries that any of the job's contexts needs. Spark and its Connect client cannot
   * share a process, so the one that this run asks for wins, and else the client.
   */
  private static void addPlanned(
      List<String> libraries, List<String> ofAnyContext, RunOptions options) {
    boolean classic =
        options.libraries().contains(SPARK)
            || (libraries.contains(SPARK) && !libraries.contains(SPARK_CONNECT));
    libraries.addAll(ofAnyContext);
    if (SPARK.equalsIgnoreCase(options.value("--engine")) || libraries.contains(SPARK)) {
      libraries.addAll(List.of("hadoop", SPARK));
    }
    if (libraries.contains(SPARK_CONNECT)) {
      libraries.removeAll(List.of(classic ? SPARK_CONNECT : SPARK));
    }
  }

  private static @Nullable CompiledJob compile(
      Path file, JobCache cache, RunOptions options, Host host) {
    long start = System.currentTimeMillis();
    Toolchain toolchain = new Toolchain(host);
    Compilation compilation = toolchain.compiler().compile(file);
    CompiledJob job = compilation.job();
    if (job == null) {
      toolchain.report(compilation.problems());
      Report.writeInvalid(file, options, host, compilation.problems().get(0).toString());
    } else {
      cache.keep(file, requireNonNull(compilation.plan()), job, start);
    }
    return job;
  }
}
