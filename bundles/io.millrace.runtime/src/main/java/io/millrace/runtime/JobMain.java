package io.millrace.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.runtime.job.Job;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The entry point of an exported jar. */
public final class JobMain {
  /** The entry of a jar that names the engine which it was built for, if that is not the local. */
  public static final String ENGINE_ENTRY = "META-INF/millrace/engine";

  private JobMain() {}

  /** Runs a job with a command line's options, and ends the process with its status. */
  public static void run(Job job, String[] arguments) {
    LibraryLogs.configure(List.of(arguments));
    Host host = Host.ofProcess();
    int exitCode;
    try {
      exitCode = run(job, List.of(arguments), host);
    } catch (JobException e) {
      host.err().println("error: " + e.getMessage());
      exitCode = Status.INVALID.exitCode();
    }
    System.exit(exitCode);
  }

  private static int run(Job job, List<String> arguments, Host host) {
    RunOptions options = RunOptions.parse(withEngine(job, arguments));
    if (options.has("--help")) {
      new PrintStream(host.out(), true, UTF_8).print(help(job));
      return 0;
    }
    if (!options.arguments().isEmpty()) {
      throw new UsageException(
          "'" + options.arguments().get(0) + "' is not an option; --help lists them");
    }
    Path jar = ClassPath.locationOf(job.getClass());
    List<Path> libraries =
        ClassPath.missing(options.libraries(), host, job.getClass().getClassLoader());
    if (!libraries.isEmpty()) {
      return ClassPath.relaunch(job.getClass(), libraries, arguments);
    }
    Path folder = Files.isDirectory(jar) ? jar : requireNonNull(jar.getParent());
    return JobRunner.run(job, options, host, folder).exitCode();
  }

  private static List<String> withEngine(Job job, List<String> arguments) {
    try (InputStream name = job.getClass().getResourceAsStream("/" + ENGINE_ENTRY)) {
      List<String> all = new ArrayList<>(arguments);
      if (name != null) {
        all.add(0, "--engine=" + new String(name.readAllBytes(), UTF_8));
      }
      return all;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String help(Job job) {
    StringBuilder text = new StringBuilder("Usage: java -jar " + job.name() + ".jar [OPTIONS]\n\n");
    text.append(RunOptions.help());
    if (!job.parameters().isEmpty()) {
      text.append("\nContext parameters:\n");
    }
    for (Job.Parameter parameter : job.parameters().values()) {
      String type = parameter.secret() ? "secret" : parameter.type().toString();
      String value =
          parameter.defaultValue() == null ? "no default" : "default " + parameter.defaultValue();
      text.append(String.format("  %-28s%s, %s%n", parameter.name(), type, value));
    }
    if (!job.contextSets().isEmpty()) {
      text.append("\nContext sets: ")
          .append(String.join(", ", job.contextSets().keySet()))
          .append('\n');
    }
    return text.toString();
  }
}
