package io.millrace.testkit.faults;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** A project whose job writes one generation of numbered rows to a target. */
public final class Project implements AutoCloseable {
  /** What a run prints before it opens the target, as its last row passes, and after the commit. */
  static final String OPENING = "the target opens";

  static final String LAST_ROW = "the last row passes";
  static final String COMMITTED = "the target has committed";

  private static final String SCHEMA = "{_id: string(12) key, generation: int, text: string(60)}";
  private static final String CONTEXT =
      """
      context:
        generation: {type: int, default: 0}
        count: {type: int, default: 0}
        port: {type: int, default: 1}
      components:
      """;
  private static final String ROWS =
      """
      rows:
        type: RowGenerator
        rows: ${count}
        schema: <SCHEMA>
        values:
          _id: '"k" + row.number'
          generation: context.generation
          text: '"row " + row.number + " of " + context.generation'
      """;
  private static final String WATCH =
      """
      last: {type: FilterRow, from: rows, condition: 'row._id.equals("k" + context.count)'}
      words: {type: Map, from: last, outputs: {main: {columns: {text: {type: string, value: '"%s"'}}}}}
      mark: {type: LogRow, from: words, format: csv}
      """
          .formatted(LAST_ROW);

  private final Workspace workspace;
  private final Target target;
  private final Place place;

  public Project(Path folder, Target target) throws Exception {
    this.target = target;
    workspace = new Workspace(folder);
    workspace.env("TMPDIR", Files.createDirectories(folder.resolve("tmp")).toString());
    place = target.place().open(folder);
    boolean copies = !target.before().isEmpty();
    if (copies) {
      save("before", ROWS + target.before());
    }
    save(
        "write",
        "start: {type: Warn, message: " + OPENING + (copies ? " " + LAST_ROW : "") + "}\n",
        copies ? "" : ROWS + WATCH,
        target.write(),
        "done: {type: Warn, after: out, message: " + COMMITTED + "}");
    save(
        "read",
        target.read(),
        "seen: {type: FileOutputDelimited, from: rows, path: seen.csv, header: false}");
  }

  private void save(String job, String... components) {
    String text =
        String.join("\n", components)
            .replace("<PLACE>", place.address())
            .replace("<SCHEMA>", SCHEMA);
    // The cache takes nothing from a file that is as new as its compilation.
    workspace
        .write(job + ".job.yaml", CONTEXT + text.indent(2))
        .toFile()
        .setLastModified(System.currentTimeMillis() - 5000);
  }

  public Workspace workspace() {
    return workspace;
  }

  public Place place() {
    return place;
  }

  /** Makes what a target that copies files will copy. */
  public void prepare(int generation) {
    if (!target.before().isEmpty()) {
      run("before", generation, target.rows(), place.port()).succeeds();
    }
  }

  /** Runs the job in this process. */
  public Result write(int generation, int port) {
    return run("write", generation, target.rows(), port);
  }

  /** A run that opens the target, and then has no rows for it. */
  void writeNothing() {
    run("write", 0, 0, place.port());
  }

  /** Runs the job in a process of its own. */
  public Process start(int generation, int port) throws IOException {
    return workspace.start(javaOptions(), arguments("write", generation, target.rows(), port));
  }

  Process startWithFileLimit(int generation, long bytes) throws IOException {
    return workspace.startWithFileLimit(
        bytes, javaOptions(), arguments("write", generation, target.rows(), place.port()));
  }

  private List<String> javaOptions() {
    List<String> options = new ArrayList<>(place.javaOptions());
    options.addAll(List.of("-XX:-UsePerfData", "-Djava.io.tmpdir=" + workspace.path("tmp")));
    return options;
  }

  private Result run(String job, int generation, int count, int port) {
    return workspace.millrace(arguments(job, generation, count, port));
  }

  private String[] arguments(String job, int generation, int count, int port) {
    String engine = target.inTasks() && job.equals("write") ? " --engine spark" : "";
    return "run %s.job.yaml --set generation=%d --set count=%d --set port=%d%s"
        .formatted(job, generation, count, port, engine)
        .split(" ");
  }

  /** What the last process has printed so far. */
  public String log() {
    return workspace.read("process.log");
  }

  /** The generations in the target, after checking that each has all of its rows, once. */
  public List<Integer> generations() {
    run("read", 0, 0, place.port()).succeeds();
    SortedMap<Integer, BitSet> found = new TreeMap<>();
    for (String line : workspace.read("seen.csv").replace("\"", "").lines().toList()) {
      String[] values = line.split(",", -1);
      assertThat(values.length == 3 && isRow(values)).as("a damaged row: %s", line).isTrue();
      BitSet rows = found.computeIfAbsent(Integer.valueOf(values[1]), unused -> new BitSet());
      int row = Integer.parseInt(values[0].substring(1));
      assertThat(rows.get(row)).as("a repeated row: %s", line).isFalse();
      rows.set(row);
    }
    found.forEach(
        (generation, rows) ->
            assertThat(rows.cardinality()).as("rows of %s", generation).isEqualTo(target.rows()));
    return List.copyOf(found.keySet());
  }

  private static boolean isRow(String[] values) {
    return values[0].startsWith("k")
        && values[2].equals("row " + values[0].substring(1) + " of " + values[1]);
  }

  /** The files and tables that are no part of the target. */
  public List<String> leftovers() throws Exception {
    List<String> found = new ArrayList<>(place.leftovers());
    found.addAll(
        place.leftoversAmong(List.of(requireNonNull(workspace.path("tmp").toFile().list()))));
    return found;
  }

  @Override
  public void close() throws IOException {
    place.close();
  }
}
