package io.millrace.tests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Two runs of one job at once, in one project, with one cache and one target. */
class TwoRunsTest {
  @TempDir Path folder;

  @Test
  void twoProcessesFillAnEmptyCacheAndStore() throws Exception {
    Project project = new Project(folder, Target.OJAI);
    List<Process> runs = List.of(project.start(1), project.start(2));
    try {
      for (Process run : runs) {
        assertThat(run.waitFor()).as(project.log()).isZero();
      }
    } finally {
      runs.forEach(Process::destroyForcibly);
    }
    assertThat(project.generations()).hasSize(1);
    project.write(3, project.database()).succeeds();
    assertThat(project.generations()).containsExactly(3);
    assertThat(project.leftovers()).isEmpty();
  }

  static List<Target> targets() {
    return List.of(Target.CSV, Target.POSTGRES, Target.MARIADB);
  }

  @ParameterizedTest
  @MethodSource("targets")
  void theRowsOfOneRunStand(Target target) throws Exception {
    Project project = new Project(folder, target);
    project.write(1, project.database()).succeeds();
    CompletableFuture<Result> other =
        CompletableFuture.supplyAsync(() -> project.write(2, project.database()));
    project.write(3, project.database()).succeeds();
    other.get().succeeds();
    assertThat(project.generations()).hasSize(1).doesNotContain(1);
    assertThat(project.leftovers()).isEmpty();
  }
}
