package io.millrace.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;

/** A private X server with a window manager, and the programs started on it. */
final class Desktop {
  private final Deque<Process> started = new ConcurrentLinkedDeque<>();
  private final Path log;
  private final String display;

  /** The programs' errors go to {@code log}. */
  Desktop(Path log) throws IOException {
    this.log = Files.writeString(log, "");
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    Process server =
        keep(
            new ProcessBuilder(
                "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1000x24"));
    display = ":" + server.inputReader(UTF_8).readLine();
    start(List.of("openbox"), Map.of());
  }

  /** Starts a program that lives until this JVM ends. */
  Process start(List<String> command, Map<String, String> environment) throws IOException {
    return keep(onDisplay(command, environment));
  }

  /** Runs a program to its end, and returns what it printed. */
  String ask(String... command) throws IOException {
    try (InputStream output = onDisplay(List.of(command), Map.of()).start().getInputStream()) {
      return new String(output.readAllBytes(), UTF_8).strip();
    }
  }

  private void close() {
    for (Process process = started.pollLast(); process != null; process = started.pollLast()) {
      // Only a server that is asked to end removes its socket.
      if (started.isEmpty()) {
        process.destroy();
      } else {
        process.destroyForcibly().onExit().join();
      }
    }
  }

  private ProcessBuilder onDisplay(List<String> command, Map<String, String> environment) {
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().putAll(environment);
    builder.environment().putAll(Map.of("DISPLAY", display, "GDK_BACKEND", "x11"));
    return builder;
  }

  private Process keep(ProcessBuilder builder) throws IOException {
    Process process = builder.redirectError(ProcessBuilder.Redirect.appendTo(log.toFile())).start();
    started.add(process);
    return process;
  }
}
