package io.millrace.tests.engine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContextTest {
  private static final String GREETING =
      """
      job: greeting
      timeZone: Asia/Shanghai
      context:
        who: world
        text: hello ${who}
        times: {type: int, default: 1}
      contexts:
        prod: {who: production}
      components:
        say:
          type: Warn
          message: ${text} x${times} ${dateformat(yyyy-MM-dd HH,-1,DAY)} @{dateformat("yyyyMMdd",2,DAYS)}@
      """;

  private Workspace workspace;

  @BeforeEach
  void createWorkspace(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @Test
  void theCommandLineLiesOverTheSetWhichLiesOverTheDefaults() {
    workspace.run(GREETING).succeeds().says("hello world x1");
    workspace.run(GREETING, "--context", "prod").succeeds().says("hello production x1");
    workspace
        .run(GREETING, "--context=prod", "--context_param", "who=${you}", "--set", "times=3")
        .succeeds()
        .says("hello ${you} x3");
  }

  @Test
  void dateMacrosUseOneInstantInTheJobsZone() {
    workspace
        .run(GREETING, "--now", "2026-03-01T20:00:00Z")
        .succeeds()
        .says("2026-03-01 04 20260304");
    workspace
        .run(GREETING, "--now", "2026-03-01T20:00:00")
        .succeeds()
        .says("2026-02-28 20 20260303");
  }

  @ParameterizedTest
  @CsvSource({
    "--set, woh=x, did you mean 'who'",
    "--set, times=many, context parameter times",
    "--context, prd, did you mean 'prod'",
    "--now, tomorrow, --now needs a time",
    "--threads, 0, --threads needs",
    "--thread, 2, did you mean '--threads'"
  })
  void aWrongCallRunsNothing(String option, String value, String message) {
    assertThat(workspace.run(GREETING, option, value).exits(2).says(message).err())
        .doesNotContain("hello");
  }

  @Test
  void aValueThatALaterSubjobLacksStopsTheJobBeforeItsFirst() {
    Result result =
        workspace
            .run(
                """
        job: late
        components:
          first: {type: Warn, message: started}
          second: {type: Warn, message: "${env:NOT_SET}"}
        """)
            .exits(2)
            .says("second: the environment variable NOT_SET is not set");
    assertThat(result.err()).doesNotContain("started");
  }

  @Test
  void secretsReachNoMessageReportHistoryOrCache() throws IOException {
    workspace.env("TOKEN", "s3cr3t-from-env").write("key.txt", "s3cr3t-from-file\n");
    Result result =
        workspace.run(
            """
        job: secretive
        context:
          token: {type: secret, default: "${env:TOKEN}"}
          key: {type: secret, default: "${file:key.txt}"}
          given: {type: secret}
        components:
          rows: {type: FixedFlowInput, schema: {n: int}, rows: [[1], [2]]}
          parse: {type: FilterRow, from: rows, condition: row.n == 1 || Integer.parseInt(context.token) > 0}
          fail: {type: Die, after: rows, message: "${token} ${key} ${given}"}
        """,
            "--set",
            "given=s3cr3t-given",
            "--debug");
    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.rejects("parse")).hasSize(1);
    assertThat(result.err()).contains("******** ******** ********").doesNotContain("s3cr3t");
    try (Stream<Path> files = Files.walk(workspace.path(""))) {
      for (Path file :
          files.filter(Files::isRegularFile).filter(file -> !file.endsWith("key.txt")).toList()) {
        assertThat(Files.readString(file, ISO_8859_1)).as("%s", file).doesNotContain("s3cr3t");
      }
    }
  }
}
