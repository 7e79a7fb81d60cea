package io.millrace.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.cli.Main;
import io.millrace.runtime.Host;
import io.millrace.support.text.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A folder in which a test runs the {@code millrace} command, as a user would but in process. */
public final class Workspace {
  private static final String JOB = "test.job.yaml";
  private static final String REPORT = ".report.json";

  private final Path directory;
  private final Map<String, String> environment = new HashMap<>();

  /** Works in an existing folder, such as a {@code @TempDir}. */
  public Workspace(Path directory) {
    this.directory = directory;
    environment.put("MILLRACE_CACHE", directory.resolve(".cache").toString());
  }

  public Path path(String name) {
    return directory.resolve(name);
  }

  /** Sets a variable of the environment that the commands see, which has no others. */
  public Workspace env(String name, String value) {
    environment.put(name, value);
    return this;
  }

  public Path write(String name, String text) {
    return write(name, text.getBytes(UTF_8));
  }

  public Path write(String name, byte[] content) {
    try {
      Files.createDirectories(requireNonNull(path(name).getParent()));
      return Files.write(path(name), content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Copies in a folder of the checkout, without what running it has left there. */
  public Workspace copy(Path source) throws IOException {
    try (Stream<Path> files = Files.walk(source)) {
      for (Path file : files.filter(Files::isRegularFile).map(source::relativize).toList()) {
        if (!file.startsWith("out") && !file.startsWith(".millrace")) {
          write(file.toString(), Files.readAllBytes(source.resolve(file)));
        }
      }
    }
    return this;
  }

  public String read(String name) {
    try {
      return Files.readString(path(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Saves a job's text and runs it. The same text is compiled only once. */
  public Result run(String job, String... options) {
    return runFile(save(job), options);
  }

  /** Runs a job file, with a report for {@link Result#counter}. */
  public Result runFile(String file, String... options) {
    path(REPORT).toFile().delete();
    List<String> arguments = new ArrayList<>(List.of("run", file, "--report", REPORT));
    arguments.addAll(List.of(options));
    return execute(arguments, true);
  }

  /** Saves a job's text and checks it. */
  public Result check(String job) {
    return millrace("check", save(job));
  }

  public Result millrace(String... arguments) {
    return execute(List.of(arguments), false);
  }

  /**
   * Starts the command in a JVM of its own, for a test that kills it. It prints to {@code
   * process.log}.
   */
  public Process start(List<String> javaOptions, String... arguments) throws IOException {
    return start(List.of(), javaOptions, arguments);
  }

  /** Like {@link #start}, where a write past so many bytes of any file fails as on a full disk. */
  public Process startWithFileLimit(long bytes, List<String> javaOptions, String... arguments)
      throws IOException {
    String limit = "ulimit -f " + bytes / 512 + " && exec \"$@\"";
    return start(List.of("sh", "-c", limit, "sh"), javaOptions, arguments);
  }

  private Process start(List<String> launcher, List<String> javaOptions, String... arguments)
      throws IOException {
    List<String> command = new ArrayList<>(launcher);
    command.addAll(List.of(java(), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(javaOptions);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of(arguments));
    return process(command)
        .redirectErrorStream(true)
        .redirectOutput(path("process.log").toFile())
        .start();
  }

  /** Runs another program here to its end, such as {@link #java} with an exported jar. */
  public Result call(String... command) throws IOException, InterruptedException {
    int exit =
        process(List.of(command))
            .redirectOutput(path(".out").toFile())
            .redirectError(path(".err").toFile())
            .start()
            .waitFor();
    return new Result(exit, read(".out"), read(".err"), Map.of());
  }

  /** The {@code java} command of this JVM. */
  public static String java() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }

  private ProcessBuilder process(List<String> command) {
    ProcessBuilder process = new ProcessBuilder(command).directory(directory.toFile());
    process.environment().putAll(environment);
    return process;
  }

  private String save(String job) {
    if (!Files.exists(path(JOB)) || !read(JOB).equals(job)) {
      // The cache takes nothing from a file that is as new as its compilation.
      write(JOB, job).toFile().setLastModified(System.currentTimeMillis() - 1000);
    }
    return JOB;
  }

  private Result execute(List<String> arguments, boolean reported) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exit =
        Main.execute(
            arguments,
            new Host(
                directory,
                Map.copyOf(environment),
                out,
                new PrintStream(err, true, UTF_8),
                false,
                false));
    Object report = reported && Files.exists(path(REPORT)) ? Json.parse(read(REPORT)) : null;
    return new Result(
        exit,
        out.toString(UTF_8),
        err.toString(UTF_8),
        report instanceof Map<?, ?> fields ? fields : Map.of());
  }
}
