package io.millrace.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeneratorTest {
  private Workspace workspace;

  @BeforeEach
  void createWorkspace(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @Test
  void textStaysTextInTheSource() {
    Result result =
        workspace
            .run(
                """
        job: text
        description: '*/ class X {} \\u000a'
        components:
          String:
            type: FixedFlowInput
            schema: {'a"\\u0022': string}
            rows: [['"); System.exit(1); // \\u000a $L $$ \\'], ["\\u0001\\r\\n\\U0001F600"], [null]]
          string: {type: LogRow, from: String, format: json}
        """)
            .succeeds();
    assertThat(result.printedRows().stream().map(row -> row.get("a\"\\u0022")))
        .containsExactly("\"); System.exit(1); // \\u000a $L $$ \\", "\u0001\r\n😀", null);
  }

  @Test
  void threeHundredComponentsInAChain() {
    StringBuilder job =
        new StringBuilder(
            "job: chain\ncomponents:\n  c0: {type: FixedFlowInput, schema: {n: int}, rows: [[0]]}\n");
    for (int index = 1; index <= 300; index++) {
      job.append(
          "  c%d: {type: Map, from: c%d, outputs: {main: {columns: {n: {type: int, value: row.n + 1}}}}}\n"
              .formatted(index, index - 1));
    }
    job.append("  show: {type: LogRow, from: c300, format: csv}\n");
    assertThat(workspace.run(job.toString()).succeeds().out()).isEqualTo("n\n300\n");
  }

  @Test
  void inlineDataPastEveryLimitOfAClassFile() {
    StringBuilder job =
        new StringBuilder(
            "job: inline\ncomponents:\n  rows:\n    type: FixedFlowInput\n    schema: {a: int, b: string}\n    rows:\n");
    for (int row = 0; row < 20_000; row++) {
      job.append("      - [").append(row).append(", t").append(row).append("]\n");
    }
    job.append("      - [-1, ")
        .append("é".repeat(70_000))
        .append("]\n  show: {type: LogRow, from: rows, format: csv}\n");
    Result result = workspace.run(job.toString()).succeeds();
    assertThat(result.out())
        .hasLineCount(20_002)
        .endsWith("19999,t19999\n-1," + "é".repeat(70_000) + "\n");
  }

  @Test
  void theCacheNoticesEveryFileThatTheJobUses() throws IOException {
    String job =
        """
        job: cached
        components:
          rows: {type: FixedFlowInput, schema: thing, rows: [[7]]}
          show: {type: LogRow, from: rows, format: csv}
        """;
    for (String column : List.of("a", "b")) {
      Files.setLastModifiedTime(
          workspace.write("schemas/thing.yaml", column + ": int\n"), FileTime.fromMillis(0));
      assertThat(workspace.run(job).succeeds().out()).isEqualTo(column + "\n7\n");
      assertThat(workspace.run(job).succeeds().out()).isEqualTo(column + "\n7\n");
    }
    File[] entries = workspace.path(".cache/jobs").toFile().listFiles();
    assertThat(entries).hasSize(1);
    Files.write(entries[0].toPath(), Arrays.copyOf(Files.readAllBytes(entries[0].toPath()), 100));
    assertThat(workspace.run(job).succeeds().out()).isEqualTo("b\n7\n");
  }

  @Test
  void aLiteralSecretIsHiddenFromTheSourceAndKeptOutOfCacheAndJar() {
    String job =
        """
        job: literal
        context:
          password: {type: secret, default: hunter2-literal}
        components:
          say: {type: Warn, message: "${password}"}
        """;
    assertThat(workspace.run(job).succeeds().err()).doesNotContain("hunter2");
    assertThat(workspace.path(".cache/jobs")).doesNotExist();
    assertThat(workspace.millrace("generate", "test").succeeds().out())
        .contains("class LiteralJob")
        .doesNotContain("hunter2");
    workspace.millrace("build", "test").exits(2).says("test.job.yaml:3:", "spells out a secret");
    assertThat(workspace.path("dist")).doesNotExist();
  }
}
