package io.millrace.studio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.millrace.model.project.Project;
import io.millrace.studio.ui.Ui;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eclipse.core.runtime.Platform;

/**
 * A call of the command line in a child JVM, so that nothing that it does can freeze or end the
 * studio. Starting one blocks, so it is for worker threads.
 */
public final class MillraceCommand {
  /** What a finished command printed, and its exit code. */
  public record Outcome(int exitCode, String output, String errors) {
    /** Returns the output, or throws what the command said if it failed. */
    public String orThrow() throws IOException {
      if (exitCode != 0) {
        throw new IOException(
            errors.isBlank() ? "millrace ended with exit code " + exitCode : errors.strip());
      }
      return output;
    }
  }

  private final Path directory;
  private final List<String> arguments;
  private final Map<String, String> environment = new HashMap<>();

  private MillraceCommand(Path directory, List<String> arguments) {
    this.directory = directory;
    this.arguments = arguments;
  }

  /** A command that works in a folder and needs none of a project's secrets. */
  public static MillraceCommand in(Path directory, String... arguments) {
    return new MillraceCommand(directory, List.of(arguments));
  }

  /** A command that works in the project's folder, with the secrets stored for the project. */
  public static MillraceCommand in(Project project, String... arguments) throws IOException {
    MillraceCommand command = in(project.root(), arguments);
    for (StudioExtension extension : Studio.extensions()) {
      command.with(extension.environment(project));
    }
    return command;
  }

  /** Adds environment variables. They are how secrets reach the child: arguments can be seen. */
  public MillraceCommand with(Map<String, String> variables) {
    environment.putAll(variables);
    return this;
  }

  /** Starts the command, with nothing on its standard input. */
  public Process start() throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(launcher().stream(), arguments.stream()).toList());
    // Under a second name, the same Java would have to store the command line's classes again.
    if (!isOwnJavaOnThePath()) {
      builder.environment().putIfAbsent("JAVA_HOME", System.getProperty("java.home"));
    }
    builder.environment().putAll(environment);
    Process process = builder.directory(directory.toFile()).start();
    process.getOutputStream().close();
    return process;
  }

  /** Runs the command to its end. Interrupting the thread kills it. */
  public Outcome run() throws IOException, InterruptedException {
    Process process = start();
    try {
      Future<String> output = drain(process.getInputStream());
      Future<String> errors = drain(process.getErrorStream());
      return new Outcome(process.waitFor(), output.get(), errors.get());
    } catch (ExecutionException e) {
      throw new IOException("Cannot read what millrace printed", e);
    } finally {
      kill(process);
    }
  }

  /** Ends a command and all that it started: politely, and by force if that takes too long. */
  public static void kill(Process process) {
    if (process.isAlive()) {
      List<ProcessHandle> family =
          Stream.concat(process.descendants(), Stream.of(process.toHandle())).toList();
      family.forEach(ProcessHandle::destroy);
      CompletableFuture.delayedExecutor(3, TimeUnit.SECONDS)
          .execute(() -> family.forEach(ProcessHandle::destroyForcibly));
    }
  }

  private static boolean isOwnJavaOnThePath() throws IOException {
    File own = new File(System.getProperty("java.home"), "bin/java");
    for (String folder :
        requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator, -1)) {
      File java = new File(folder, "java");
      if (java.canExecute()) {
        return java.getCanonicalFile().equals(own.getCanonicalFile());
      }
    }
    return false;
  }

  private static List<String> launcher() throws IOException {
    Path home = Installation.home().toAbsolutePath();
    Path script = home.resolve("bin").resolve("millrace");
    if (!Files.isRegularFile(script)) {
      throw new IOException(
          "The Millrace command line is not in "
              + home
              + ". Set MILLRACE_HOME to its folder, and start the studio again.");
    }
    if (!Platform.OS_WIN32.equals(Platform.getOS())) {
      return List.of(script.toString());
    }
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return List.of(
        java,
        "@" + home.resolve("lib").resolve("jvm.options"),
        "-cp",
        home + "\\lib\\*;" + home + "\\plugins\\*",
        "io.millrace.cli.Main");
  }

  private static Future<String> drain(InputStream stream) {
    FutureTask<String> text = new FutureTask<>(() -> new String(stream.readAllBytes(), UTF_8));
    Ui.background(text);
    return text;
  }
}
