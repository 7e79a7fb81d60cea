package io.millrace.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.support.text.Json;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineTest {
  private Workspace workspace;

  @BeforeEach
  void createProject(@TempDir Path folder) {
    workspace = new Workspace(folder);
    workspace.millrace("init", ".").succeeds();
  }

  @Test
  void aNewProjectChecksRunsAndRemembers() {
    workspace.millrace("check").succeeds();
    assertThat(workspace.runFile("jobs/big-orders").succeeds().says("big-orders succeeded").out())
        .contains("Bolt, M8");
    workspace.runFile("jobs/big-orders", "--set", "data=nowhere").exits(1);
    assertThat(workspace.read("out/big-orders.csv")).hasLineCount(3);
    assertThat(workspace.millrace("history").succeeds().out())
        .containsSubsequence("failed", "nowhere", "succeeded");
    workspace.millrace("init", ".").exits(2).says("a project already");
  }

  @Test
  void aProjectsCheckCoversFilesThatNoJobUses() {
    workspace.write("schemas/spare.yaml", "id: lnog\n");
    workspace.millrace("check").exits(2).says("spare.yaml:1:5: 'lnog' is not a type");
    workspace.millrace("check", "jobs").succeeds();
  }

  @Test
  void componentsAreListedAndDescribed() {
    assertThat(workspace.millrace("components").succeeds().out()).contains("  SortRow  ");
    assertThat(workspace.millrace("components", "Map").succeeds().out()).contains("lookups.NAME");
    assertThat(workspace.millrace("components", "Map", "--json").succeeds().out())
        .startsWith("[")
        .contains("\"Map\"");
    assertThat(workspace.millrace("components", "--json-schema").succeeds().out())
        .contains("draft-07");
    workspace.millrace("components", "tMap").exits(2).says("did you mean 'Map'?");
  }

  @Test
  void aHistoryFromALaterReleaseIsRefusedByName() {
    workspace.write(".millrace/history.jsonl", "{\"format\":1,\"job\":\"cut sh\n{\"format\":2}\n");
    workspace.millrace("history").exits(1).says("history format 2");
  }

  @Test
  void aWrongCallSuggestsTheRightOne() {
    workspace.millrace("chek").exits(2).says("did you mean 'check'?");
    workspace
        .millrace("run", "jobs/big-order.job.yaml")
        .exits(2)
        .says("did you mean 'big-orders.job.yaml'?");
    workspace.millrace("components", "Filterow").exits(2).says("FilterRow");
    workspace.millrace().exits(2).says("Usage: millrace");
  }

  @Test
  void listsComponentsAndGuessesSchemas() {
    assertThat((List<?>) Json.parse(workspace.millrace("components", "--json").succeeds().out()))
        .<Object>map(component -> ((Map<?, ?>) component).get("type"))
        .contains("FileInputDelimited", "Map", "OjaiOutput");
    assertThat(workspace.millrace("components", "SortRow").succeeds().out()).contains("by");
    assertThat(workspace.millrace("schema", "data/orders.csv").succeeds().out())
        .contains("placed: date", "item: string");
  }

  @Test
  void anExportedJarIsReproducibleAndRunsAlone() throws Exception {
    workspace.millrace("build", ".", "-o", "first").succeeds();
    workspace.millrace("build", ".", "-o", "second").succeeds();
    assertThat(workspace.path("first/big-orders.jar"))
        .hasSameBinaryContentAs(workspace.path("second/big-orders.jar"));
    workspace.write(
        "first/data/orders.csv",
        "order_id,placed,item,quantity,unit_price\n1,2026-01-01,Nut,9,0.10\n");
    workspace
        .call(
            Workspace.java(),
            "-jar",
            "first/big-orders.jar",
            "--context=Default",
            "--context_param",
            "minimum=9",
            "--lib",
            "second/big-orders.jar")
        .succeeds();
    assertThat(workspace.read("first/out/big-orders.csv")).endsWith("1,2026-01-01,Nut,9,0.10\n");
    assertThat(
            workspace
                .call(Workspace.java(), "-jar", "first/big-orders.jar", "--help")
                .succeeds()
                .out())
        .contains("minimum");
  }
}
