package io.millrace.tests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.runtime.report.History;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import io.millrace.testkit.faults.Project;
import io.millrace.testkit.faults.Target;
import io.millrace.testkit.servers.Relay;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs of one job at once, as processes, with one project, cache, state and target. */
class TwoRunsTest {
  private static final int ROUNDS = Integer.getInteger("drill.rounds", 1);

  static List<Target> targets() {
    String names =
        ROUNDS > 1 ? "file csv|.* (truncate|drop)" : "ojai drop|(postgres|h2|sqlite) truncate";
    return Targets.all().stream().filter(target -> target.name().matches(names)).toList();
  }

  @Test
  void anUploadIsNotHarmedByOneThatOvertakesIt(@TempDir Path folder) throws Exception {
    try (Project project = new Project(folder, Targets.SFTP)) {
      int port = project.place().port();
      AtomicReference<Result> overtaker = new AtomicReference<>();
      Consumer<Relay> overtake =
          unused -> {
            project.prepare(2);
            overtaker.set(project.write(2, port));
          };
      project.prepare(1);
      try (Relay relay = new Relay(port, 80_000, overtake)) {
        project.write(1, relay.port()).succeeds();
      }
      overtaker.get().succeeds();
      assertThat(project.generations()).containsExactly(1);
      assertThat(project.leftovers()).isEmpty();
    }
  }

  /** An append that another overtakes fails. One that succeeds must stay in the file. */
  @Test
  void noAppendIsLost(@TempDir Path folder) throws Exception {
    Workspace workspace = new Workspace(folder);
    workspace.write(
        "add.job.yaml",
        """
        components:
          row: {type: FixedFlowInput, schema: {n: int}, rows: [[1]]}
          add: {type: FileOutputDelimited, from: row, path: log.csv, append: true, header: false}
          added: {type: Java, after: add, code: 'try (var out = new java.io.FileOutputStream("added", true)) { out.write(1); }'}
        """);
    workspace.write(
        "loop.job.yaml",
        """
        components:
          turns: {type: Loop, start: 1, end: 400}
          call: {type: RunJob, forEach: turns, job: add, dieOnError: false}
        """);
    List<Process> runs = new ArrayList<>();
    for (int run = 0; run < 2; run++) {
      runs.add(workspace.start(List.of(), "run", "loop.job.yaml"));
    }
    for (Process run : runs) {
      run.waitFor();
    }
    assertThat(workspace.read("log.csv").lines().count())
        .as(workspace.read("process.log"))
        .isGreaterThan(300)
        .isEqualTo(workspace.read("added").length());
  }

  /** The first round finds the cache, the state and the store empty. Later ones have a reader. */
  @ParameterizedTest
  @MethodSource("targets")
  void bothSucceedAndTheRowsOfOneStand(Target target, @TempDir Path folder) throws Exception {
    try (Project project = new Project(folder, target)) {
      int port = project.place().port();
      int rounds = Math.max(ROUNDS, target.name().startsWith("ojai") ? 2 : 1);
      for (int round = 1; round <= rounds; round++) {
        List<Process> runs =
            List.of(project.start(2 * round, port), project.start(2 * round + 1, port));
        try {
          while (round > 1 && runs.stream().anyMatch(Process::isAlive)) {
            assertThat(project.generations()).hasSize(1);
            Thread.sleep(20);
          }
          for (Process run : runs) {
            assertThat(run.waitFor()).as(project::log).isZero();
          }
        } finally {
          runs.forEach(Process::destroyForcibly);
        }
        assertThat(project.generations()).singleElement().isIn(2 * round, 2 * round + 1);
      }
      assertThat(History.read(folder.resolve(".millrace")))
          .filteredOn(run -> run.get("job").equals("write"))
          .hasSize(2 * rounds)
          .allMatch(run -> run.get("status").equals("succeeded"));
      project.write(1, port).succeeds();
      assertThat(project.generations()).containsExactly(1);
      assertThat(project.leftovers()).isEmpty();
    }
  }
}
