package io.millrace.components.ojai;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.ojai.driver.StoreAdmin;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.ojai.store.Connection;
import org.ojai.store.DriverManager;

@Timeout(120)
class OtherProcessTest {
  private Workspace workspace;
  private Store store;

  @BeforeEach
  void createWorkspace(@TempDir Path folder) {
    workspace = new Workspace(folder);
    store = new Store(workspace).filled();
  }

  private int segments() {
    return workspace
        .path(".millrace/ojai")
        .toFile()
        .list((folder, name) -> name.endsWith(".mv"))
        .length;
  }

  @Test
  void aLoadShowsNothingWhileItRunsOrOnceItIsKilled() throws Exception {
    workspace.write(
        "endless.job.yaml",
        Store.writing(
            "schema: {_id: uuid, pad: string}, repeat: 2000000000, values: {_id: UUID.randomUUID(), pad: '\"x\".repeat(900)'}",
            "table: people, actionOnTable: dropAndCreate, bulkWrite: false"));
    Process load = workspace.start(List.of("-Xmx64m"), "run", "endless.job.yaml");
    try {
      while (segments() < 3) {
        assertThat(load.isAlive()).as(() -> workspace.read("process.log")).isTrue();
        Thread.sleep(20);
      }
      assertThat(store.people()).isEqualTo("1 Ada 36; 2 Bruno 29");
      store
          .write("[[3, Chen, 51]]", "waitSeconds: 0")
          .exits(1)
          .says("another job or program is writing");
    } finally {
      load.destroyForcibly().waitFor();
    }

    store.write("[[3, Chen, 51]]", "waitSeconds: 0").succeeds();
    assertThat(store.people()).isEqualTo("1 Ada 36; 2 Bruno 29; 3 Chen 51");
    assertThat(segments()).isEqualTo(1);
  }

  @Test
  void anExportedJarInAnotherTimeZoneWaitsForItsTurn() throws Exception {
    String schema = "schema: {_id: string, day: date, clock: time, at: timestamp}";
    workspace.write(
        "late.job.yaml",
        "job: late\n"
            + Store.writing(
                schema + ", rows: [[4, 1988-07-01, '00:30:00', '1988-04-17T02:30:00']]",
                "table: people, url: 'ojai:embedded:.millrace/ojai'")
            + "  back: {type: OjaiInput, after: out, table: people, query: '{day: {$exists: true}}', "
            + schema
            + "}\n"
            + "  log: {type: LogRow, from: back, format: csv}\n");
    workspace.millrace("build", "late.job.yaml", "-o", ".").succeeds();

    FutureTask<Result> late =
        new FutureTask<>(
            () ->
                workspace.call(
                    Workspace.java(), "-Duser.timezone=Asia/Shanghai", "-jar", "late.jar"));
    try (Connection first =
        DriverManager.getConnection("ojai:embedded:" + workspace.path(".millrace/ojai"))) {
      ((StoreAdmin) first).begin(Duration.ZERO);
      first.getStore("people").insert(first.newDocument().setId("3"));
      workspace.write(".err", "");
      new Thread(late).start();
      while (!late.isDone() && !workspace.read(".err").contains("waiting up to 600 seconds")) {
        Thread.sleep(20);
      }
      ((StoreAdmin) first).commit();
    }

    assertThat(late.get().succeeds().says("waiting").out())
        .contains("4,1988-07-01,00:30:00,1988-04-17");
    assertThat(store.documents())
        .hasSize(4)
        .last()
        .isEqualTo("{'_id':'4','day':'1988-07-01','clock':'00:30:00','at':'1988-04-17T02:30:00Z'}");
  }
}
