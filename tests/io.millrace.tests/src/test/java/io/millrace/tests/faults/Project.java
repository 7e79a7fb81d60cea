package io.millrace.tests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import io.millrace.testkit.servers.TestDatabase;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A project whose job writes one generation of numbered rows to a target. */
final class Project {
  static final String STARTED = "the writing starts";

  private static final int ROWS = 10_000;
  private static final String CONTEXT =
      "context:\n  generation: {type: int, default: 0}\n  url: {type: string}\n  user: {type: string}\n";

  private final Workspace workspace;
  private final Target target;
  private final TestDatabase database;

  Project(Path folder, Target target) throws IOException {
    this.target = target;
    workspace = new Workspace(folder);
    Files.createDirectories(folder.resolve("out"));
    Files.createDirectories(folder.resolve("tmp"));
    database =
        target.server() == null
            ? new TestDatabase(target.url().replaceFirst("(\\./)?out", folder + "/out"), "", "")
            : target.server().get();
    if (target.isTable()) {
      String quote = database.url().contains("h2") ? "\"_ID\"" : "_id";
      database.execute(
          "CREATE TABLE t ("
              + quote
              + " VARCHAR(12) PRIMARY KEY, generation INT, text VARCHAR(60))");
    }
    save(
        "write",
        """
          start: {type: Warn, message: %s}
          rows:
            type: RowGenerator
            after: start
            rows: %s
            schema: %s
            values:
              _id: '"k" + row.number'
              generation: context.generation
              text: '"row " + row.number + " of " + context.generation'
          out: {from: rows, %s}
        """
            .formatted(STARTED, ROWS, Target.SCHEMA, target.sink()));
    save(
        "read",
        """
          rows: {schema: %s, %s}
          seen: {type: FileOutputDelimited, from: rows, path: seen.csv, header: false}
        """
            .formatted(Target.SCHEMA, target.source()));
  }

  private void save(String job, String components) {
    // The cache takes nothing from a file that is as new as its compilation.
    workspace
        .write(job + ".job.yaml", CONTEXT + "components:\n" + components)
        .toFile()
        .setLastModified(System.currentTimeMillis() - 5000);
  }

  TestDatabase database() {
    return database;
  }

  Result write(int generation, TestDatabase through) {
    return workspace.millrace(arguments("write", generation, through));
  }

  Process start(int generation) throws IOException {
    return workspace.start(javaOptions(), arguments("write", generation, database));
  }

  Process startWithFileLimit(int generation, long bytes) throws IOException {
    return workspace.startWithFileLimit(
        bytes, javaOptions(), arguments("write", generation, database));
  }

  private List<String> javaOptions() {
    return List.of("-XX:-UsePerfData", "-Djava.io.tmpdir=" + workspace.path("tmp"));
  }

  private static String[] arguments(String job, int generation, TestDatabase through) {
    return new String[] {
      "run", job + ".job.yaml",
      "--set", "generation=" + generation,
      "--set", "url=" + through.url(),
      "--set", "user=" + through.user()
    };
  }

  /** What the last process has printed so far. */
  String log() {
    return workspace.read("process.log");
  }

  /** The generations in the target, after checking that each has all of its rows, once. */
  List<Integer> generations() {
    workspace.millrace(arguments("read", 0, database)).succeeds();
    List<String> lines = workspace.read("seen.csv").lines().toList();
    List<Integer> generations =
        lines.stream().map(line -> Integer.valueOf(line.split(",")[1])).distinct().toList();
    Set<String> missing = new HashSet<>();
    for (int generation : generations) {
      for (int row = 1; row <= ROWS; row++) {
        missing.add("k" + row + "," + generation + ",row " + row + " of " + generation);
      }
    }
    assertThat(lines.size()).as("rows of %s", generations).isEqualTo(missing.size());
    lines.forEach(missing::remove);
    assertThat(missing.stream().limit(3)).as("missing rows").isEmpty();
    return generations;
  }

  long largestFile() {
    return Stream.of(workspace.path("out").toFile().listFiles())
        .mapToLong(File::length)
        .max()
        .orElseThrow();
  }

  /** The files and tables that are no part of the target. */
  List<String> leftovers() throws IOException {
    List<String> found = new ArrayList<>(List.of(workspace.path("out").toFile().list()));
    // H2 logs its errors to the trace file.
    found.removeIf(
        name -> name.matches("t\\..*|db\\.(mv\\.db|trace\\.db|sqlite)|catalog|writer\\.lock"));
    if (target.equals(Target.OJAI)) {
      found.removeIf(workspace.read("out/catalog")::contains);
    }
    if (target.isTable()) {
      database.tables().stream().filter(table -> !table.equals("t")).forEach(found::add);
    }
    try (Stream<Path> files = Files.list(workspace.path("tmp"))) {
      // A driver unpacks its native library here, and only an orderly exit removes it.
      files
          .map(file -> file.getFileName().toString())
          .filter(name -> !name.matches(".*\\.(so|dylib)(\\.lck)?"))
          .forEach(found::add);
    }
    return found;
  }
}
