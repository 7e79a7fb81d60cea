package io.millrace.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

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
import org.jspecify.annotations.Nullable;

/** The entry point of an exported jar. */
public final class JobMain {
  /** The entry of a jar that names the engine which it was built for, if that is not the local. */
  public static final String ENGINE_ENTRY = "META-INF/millrace/engine";

  /** The entry that holds {@link Job#fingerprint()}. */
  public static final String FINGERPRINT_ENTRY = "META-INF/millrace/fingerprint";

  private JobMain() {}

  /** Runs a job with a command line's options, and ends the process with its status. */
  public static void run(Job job, String[] arguments) {
    LibraryLogs.configure(List.of(arguments));
    Host host = Host.ofProcess();
    if (List.of(arguments).contains(JsonLog.OPTION)) {
      host = JsonLog.around(host);
    }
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
    job.fingerprint(requireNonNullElse(entry(job, FINGERPRINT_ENTRY), ""));
    Path folder = Files.isDirectory(jar) ? jar : requireNonNull(jar.getParent());
    return JobRunner.run(job, options, host, folder).exitCode();
  }

  private static List<String> withEngine(Job job, List<String> arguments) {
    List<String> all = new ArrayList<>(arguments);
    String engine = entry(job, ENGINE_ENTRY);
    if (engine != null) {
      all.add(0, "--engine=" + engine);
    }
    return all;
  }

  private static @Nullable String entry(Job job, String name) {
    try (InputStream text = job.getClass().getResourceAsStream("/" + name)) {
      return text == null ? null : new String(text.readAllBytes(), UTF_8);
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
