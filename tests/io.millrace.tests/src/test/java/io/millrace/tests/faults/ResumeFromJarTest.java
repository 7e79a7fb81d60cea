package io.millrace.tests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ResumeFromJarTest {
  private static final String JOB =
      """
      context: {who: nobody}
      components:
        one: {type: FixedFlowInput, schema: {n: int}, rows: [[1], [2]]}
        log: {type: FileOutputDelimited, from: one, path: log.csv, append: true, header: false}
        waiting: {type: Warn, after: log, message: waiting}
        gate: {type: Sleep, after: waiting, seconds: '${file:pause}'}
        say: {type: Warn, after: gate, message: '${who} wrote ${log.NB_LINE}'}
      """;

  @Test
  @Timeout(200)
  void aKilledJarGoesOnUnlessItsJobHasChanged(@TempDir Path folder) throws Exception {
    Workspace workspace = new Workspace(folder);
    workspace.write("load.job.yaml", JOB);
    workspace.millrace("build", "load.job.yaml", "-o", "dist").succeeds();
    workspace.write("load.job.yaml", JOB.replace("wrote", "made"));
    workspace.millrace("build", "load.job.yaml", "-o", "changed").succeeds();
    Files.delete(workspace.path("load.job.yaml"));

    workspace.write("pause", "600");
    Process first =
        new ProcessBuilder(Workspace.java(), "-jar", "dist/load.jar", "--set", "who=Ada")
            .directory(folder.toFile())
            .start();
    try {
      assertThat(first.errorReader().readLine()).contains("waiting");
    } finally {
      first.destroyForcibly().waitFor();
    }

    workspace.write("pause", "0");
    resume(workspace, "changed").exits(2).says("the job has changed");
    resume(workspace, "dist").succeeds().says("Ada wrote 2", "skipped one");
    assertThat(workspace.read("log.csv")).isEqualTo("1\n2\n");
    resume(workspace, "dist").exits(2).says("no unfinished run");
  }

  private static Result resume(Workspace workspace, String folder) throws Exception {
    return workspace.call(
        Workspace.java(), "-XX:TieredStopAtLevel=1", "-jar", folder + "/load.jar", "--resume");
  }
}
