package io.millrace.benchmarks;

import static java.util.stream.Collectors.joining;

import io.millrace.testkit.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * What a suite works with: a folder for data, whole processes to time, and the table of results.
 */
final class Bench {
  private final Benchmarks options;
  private final Path directory;
  private final Commands commands;
  private final Launcher launcher;
  private final Results results;

  Bench(Benchmarks options) throws Exception {
    this.options = options;
    directory =
        Files.createDirectories(options.directory.resolve("scale-" + options.scale))
            .toAbsolutePath();
    commands = new Commands(directory, options.millrace);
    Map<String, Launcher> launchers = new LinkedHashMap<>();
    if (options.run || !(options.jar || options.script || options.studio)) {
      launchers.put("`millrace run`", commands::byCommand);
    }
    if (options.jar) {
      launchers.put("`java -jar`", commands::asJar);
    }
    if (options.script) {
      launchers.put("`millrace-job`", commands.byScript());
    }
    StudioWindow studio = options.studio ? new StudioWindow(commands, directory) : null;
    if (studio != null) {
      launchers.put("F6", studio);
    }
    launcher = launchers.values().iterator().next();
    results = new Results(launchers, studio, options.runs);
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
  Contender millrace(String job, String heap) {
    return new Contender("Millrace", new Job(launcher, () -> job, heap, false));
  }

  /** A job whose text is new for each run, so that compiling or exporting it is timed too. */
  Contender edited(Supplier<String> job) {
    return new Contender("Millrace", new Job(launcher, job, "", true));
  }

  /** A main class of this module, in a JVM of its own. */
  Contender java(String name, Class<?> main, String heap, String... arguments) {
    List<String> command =
        new ArrayList<>(List.of(Workspace.java(), "-cp", classPath(), main.getName()));
    command.addAll(List.of(arguments));
    return new Contender(name, () -> commands.call(command, heap));
  }

  /** Statements in DuckDB, timed with the start of its JVM. */
  Contender duckDb(String statements) {
    return java("DuckDB", DuckDb.class, "", statements);
  }

  /** Any other command of Millrace's. */
  Contender command(String... arguments) {
    return new Contender("Millrace", () -> commands.call(commands.millrace(arguments), ""));
  }

  Contender program(String name, String... command) {
    return new Contender(name, () -> commands.call(List.of(command), ""));
  }

  /** A line for {@code sh}, which must succeed. */
  Work shell(String line) {
    return () -> commands.call(List.of("sh", "-c", line), "");
  }

  /** Prints a workload's row. A job of ours is timed through each launcher that was asked for. */
  void compare(String workload, Contender ours, Contender peer) throws Exception {
    results.compare(workload, ours, peer);
  }

  static String classPath() {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getProperty("java.class.path"))
        .map(entry -> Path.of(entry).toAbsolutePath().toString())
        .collect(joining(File.pathSeparator));
  }
}
