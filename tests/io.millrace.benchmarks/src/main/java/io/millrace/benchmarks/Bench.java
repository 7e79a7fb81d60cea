package io.millrace.benchmarks;

import static java.util.stream.Collectors.joining;

import io.millrace.testkit.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a suite works with: a folder for data, whole processes to time, and the table of results.
 */
final class Bench {
  private final Benchmarks options;
  private final Path directory;

  Bench(Benchmarks options) throws IOException {
    this.options = options;
    directory =
        Files.createDirectories(options.directory.resolve("scale-" + options.scale))
            .toAbsolutePath();
  }

  /** Whether the user asked for this workload. Ask before preparing its data. */
  boolean wants(String workload) {
    return options.only.isEmpty() || options.only.contains(workload);
  }

  long rows(long atScaleOne) {
    return Math.round(atScaleOne * options.scale);
  }

  /** A file in the folder where all processes run. */
  Path path(String name) {
    return directory.resolve(name);
  }

  /** Returns a file of a DuckDB query's rows, in the format of its ending, made only once. */
  Path data(String name, String query, String... copyOptions) throws SQLException, IOException {
    if (!Files.exists(path(name))) {
      Path partial = path("partial-" + name);
      String suffix = copyOptions.length == 0 ? "" : " (" + String.join(", ", copyOptions) + ")";
      DuckDb.query("COPY (" + query + ") TO '" + partial + "'" + suffix);
      Files.move(partial, path(name));
    }
    return path(name);
  }

  /** A job, compiled or exported ahead. An empty {@code heap} leaves the JVM's default. */
  Contender millrace(String job, String heap, String... arguments) throws Exception {
    return millrace(options.jar, job, heap, arguments);
  }

  /** The same, where the workload decides whether it is exported. */
  Contender millrace(boolean exported, String job, String heap, String... arguments)
      throws Exception {
    String millrace = options.millrace.toAbsolutePath().toString();
    Path file = Files.writeString(path(Integer.toHexString(job.hashCode()) + ".job.yaml"), job);
    List<String> command = new ArrayList<>();
    if (exported) {
      Path jars = Files.createDirectories(Path.of(file + ".jars"));
      call(List.of(millrace, "build", file.toString(), "-o", jars.toString()), "");
      try (Stream<Path> built = Files.list(jars)) {
        command.addAll(
            List.of(Workspace.java(), "-jar", built.findFirst().orElseThrow().toString()));
      }
    } else {
      call(List.of(millrace, "check", file.toString()), "");
      command.addAll(List.of(millrace, "run", file.toString()));
    }
    command.addAll(List.of(arguments));
    return new Contender("Millrace", () -> call(command, heap));
  }

  /** A main class of this module, in a JVM of its own. */
  Contender java(String name, Class<?> main, String heap, String... arguments) {
    List<String> command =
        new ArrayList<>(List.of(Workspace.java(), "-cp", classPath(), main.getName()));
    command.addAll(List.of(arguments));
    return new Contender(name, () -> call(command, heap));
  }

  /** Statements in DuckDB, timed with the start of its JVM. */
  Contender duckDb(String statements) {
    return java("DuckDB", DuckDb.class, "", statements);
  }

  /** Any other command of Millrace's. */
  Contender command(String... arguments) {
    List<String> command = new ArrayList<>(List.of(options.millrace.toAbsolutePath().toString()));
    command.addAll(List.of(arguments));
    return new Contender("Millrace", () -> call(command, ""));
  }

  Contender program(String name, String... command) {
    return new Contender(name, () -> call(List.of(command), ""));
  }

  /** Times both sides in turns, so that a busy machine slows them alike, and prints the medians. */
  void compare(String workload, Contender ours, Contender peer) throws Exception {
    double[] ourTimes = new double[options.runs];
    double[] peerTimes = new double[options.runs];
    for (int run = 0; run < options.runs; run++) {
      boolean last = run == options.runs - 1;
      peerTimes[run] = time(peer, last);
      ourTimes[run] = time(ours, last);
    }
    System.out.printf(
        Locale.ROOT,
        "| %s | %.2f s | %s | %.2f s | %.2f |%n",
        workload,
        median(ourTimes),
        peer.name(),
        median(peerTimes),
        median(peerTimes) / median(ourTimes));
  }

  private static double time(Contender contender, boolean check) throws Exception {
    double seconds = contender.seconds();
    if (check) {
      contender.check().run();
    }
    return seconds;
  }

  private static double median(double[] times) {
    Arrays.sort(times);
    return (times[(times.length - 1) / 2] + times[times.length / 2]) / 2;
  }

  static String classPath() {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getProperty("java.class.path"))
        .map(entry -> Path.of(entry).toAbsolutePath().toString())
        .collect(joining(File.pathSeparator));
  }

  /** Status 3 passes, since a workload may reject rows on purpose; its check counts them. */
  private void call(List<String> command, String heap) throws IOException, InterruptedException {
    Path log = path("last.log");
    ProcessBuilder process =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    if (!heap.isEmpty()) {
      process.environment().put("JAVA_TOOL_OPTIONS", "-Xmx" + heap);
    }
    int status = process.start().waitFor();
    if (status != 0 && status != 3) {
      throw new IOException(
          command.get(0) + " ended with status " + status + ":\n" + Files.readString(log));
    }
  }
}
