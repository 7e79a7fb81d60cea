package io.millrace.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlowTest {
  private static final String COPY =
      """
      job: copy
      context:
        strict: {type: boolean, default: false}
        most: {type: long, default: 1000000}
      components:
        rows:
          type: FileInputDelimited
          path: in.csv
          schema: {id: int, n: int}
          dieOnError: ${strict}
          maxRejects: ${most}
        first: {type: FileOutputDelimited, from: rows, path: first.csv}
        second: {type: FileOutputDelimited, from: rows, path: second.csv}
      """;

  private Workspace workspace;

  @BeforeEach
  void createWorkspace(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  private static String csv(int rows, IntFunction<String> n) {
    return IntStream.range(0, rows)
        .mapToObj(id -> id + "," + n.apply(id) + "\n")
        .collect(Collectors.joining("", "id,n\n", ""));
  }

  @Test
  void rowsAndRejectsKeepTheirOrderAtAnyThreadCount() throws IOException {
    String input = csv(500_000, id -> id % 1000 == 7 ? "bad" : "1");
    workspace.write("in.csv", input);
    for (String threads : List.of("1", "5")) {
      Result result = workspace.run(COPY, "--threads", threads).exits(3);
      assertThat(workspace.read("second.csv").equals(input.replaceAll("(?m)^\\d+,bad\n", "")))
          .isTrue();
      assertThat(result.rejects("rows").stream().map(row -> row.get("errorLine")))
          .isEqualTo(IntStream.range(0, 500).mapToObj(n -> n * 1000 + 9).toList());
      assertThat(result.rows("rows") + result.rejected("rows")).isEqualTo(500_000);
    }
    for (File file : workspace.path(".millrace/rejects").toFile().listFiles()) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file.toPath())))
          .isEqualTo("rw-------");
    }
  }

  @Test
  void aFailureNamesTheFirstBadRowAndLeavesEveryOutput() {
    workspace.write("in.csv", csv(500_000, id -> id >= 300_000 ? "bad" : "1"));
    workspace.write("first.csv", "yesterday");
    Result result =
        workspace
            .run(COPY, "--set", "strict=true", "--threads", "6")
            .exits(1)
            .says("in.csv:300002");
    assertThat(workspace.read("first.csv")).isEqualTo("yesterday");
    assertThat(workspace.path("second.csv")).doesNotExist();
    assertThat(result.rows("first")).isZero();
  }

  @Test
  void tooManyRejectsFailTheSubjob() {
    workspace.write("in.csv", "id,n\n1,1\n2,x\n3,y\n");
    workspace.run(COPY, "--set", "most=1").exits(1).says("maxRejects (1)");
    assertThat(workspace.path("first.csv")).doesNotExist();
    workspace.run(COPY, "--set", "most=2").exits(3);
    workspace.write("in.csv", "id,n\n2,x\n3,y\n");
    workspace.run(COPY).exits(1).says("all 2 rows were rejected");
    assertThat(workspace.read("first.csv")).isEqualTo("id,n\n1,1\n");
  }

  @Test
  void aRejectLinkTakesTheRowsAndTheJobSucceeds() {
    workspace.write("in.csv", "id,n\n1,1\n2,x\n");
    Result result =
        workspace.run(COPY + "  bad: {type: LogRow, from: rows.reject, format: json}\n").succeeds();
    assertThat(result.printedRows())
        .singleElement()
        .satisfies(
            row ->
                assertThat(row)
                    .containsEntry("id", 2)
                    .containsEntry("errorRecord", "2,x")
                    .containsEntry("errorLine", 3));
    assertThat(workspace.path(".millrace/rejects")).doesNotExist();
  }

  @Test
  void severalLinksFollowOneAnotherEvenFromOneSourceAndThroughTheDisk() {
    workspace.write("in.csv", csv(300_000, id -> String.valueOf(id % 2)));
    workspace
        .run(
            """
        job: unite
        components:
          rows: {type: FileInputDelimited, path: in.csv, schema: {id: int, n: int}}
          odd: {type: FilterRow, from: rows, condition: row.n == 1}
          out: {type: FileOutputDelimited, from: [odd, odd.else], path: out.csv}
        """,
            "--threads",
            "3",
            "--memory",
            "1m")
        .succeeds();
    assertThat(
            workspace
                .read("out.csv")
                .lines()
                .skip(1)
                .mapToInt(line -> Integer.parseInt(line.split(",")[0]))
                .toArray())
        .isEqualTo(
            IntStream.range(0, 300_000)
                .map(n -> n < 150_000 ? 2 * n + 1 : 2 * (n - 150_000))
                .toArray());
  }

  @Test
  void aDryRunAndAPreviewWriteNothing() {
    workspace.write("in.csv", csv(10, id -> id == 0 ? "bad" : "1"));
    Result dry =
        workspace.run(COPY + "  stop: {type: Die, after: first, message: ran}\n", "--dry-run");
    assertThat(dry.rows("first")).isEqualTo(9);
    assertThat(
            workspace
                .millrace("preview", "test", "rows", "--limit", "2", "--set", "most=5")
                .succeeds()
                .out())
        .isEqualTo("{\"id\":1,\"n\":1}\n{\"id\":2,\"n\":1}\n");
    assertThat(workspace.millrace("preview", "test", "rows.reject").succeeds().printedRows())
        .hasSize(1);
    assertThat(workspace.path("first.csv")).doesNotExist();
    assertThat(workspace.path(".millrace")).doesNotExist();
  }

  @Test
  void sigtermAbortsAndLeavesNothingBehind() throws Exception {
    workspace.write("out/result.csv", "yesterday");
    workspace.write(
        "endless.job.yaml",
        """
        job: endless
        components:
          rows: {type: FixedFlowInput, schema: {n: int}, values: {n: "1"}, repeat: 2000000000}
          none: {type: FilterRow, from: rows, condition: Math.random() < 0.0001}
          out: {type: FileOutputDelimited, from: none, path: out/result.csv}
        """);
    Process process = workspace.start(List.of(), "run", "endless", "--progress-file", "progress");
    while (process.isAlive()
        && !(Files.exists(workspace.path("progress"))
            && workspace.read("progress").contains("reading"))) {
      Thread.sleep(20);
    }
    process.destroy();
    assertThat(process.waitFor()).isNotZero();
    assertThat(workspace.read("process.log")).contains("the run was stopped", "endless failed");
    assertThat(workspace.path("out").toFile().list()).containsExactly("result.csv");
    assertThat(workspace.read("out/result.csv")).isEqualTo("yesterday");
  }
}
