package io.millrace.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs a copy of each example that needs no server, twice, as a reader of the README would. */
class ExamplesTest {
  private static final Path EXAMPLES = Path.of("../../examples").toAbsolutePath().normalize();

  @TempDir private Path folder;

  private Result runTwice(String example, String job) throws IOException {
    Workspace workspace = new Workspace(folder);
    Path source = EXAMPLES.resolve(example);
    try (Stream<Path> files = Files.walk(source)) {
      for (Path file : files.filter(Files::isRegularFile).map(source::relativize).toList()) {
        if (!file.startsWith("out") && !file.startsWith(".millrace")) {
          workspace.write(file.toString(), Files.readAllBytes(source.resolve(file)));
        }
      }
    }
    workspace.runFile(job, "--now", "2026-12-01").succeeds();
    return workspace.runFile(job, "--now", "2026-12-01").succeeds();
  }

  @Test
  void candidates() throws IOException {
    assertThat(runTwice("candidates", "candidates").out())
        .hasLineCount(4)
        .contains("\"lastname\":\"Núñez\"");
  }

  @Test
  void loadTable() throws IOException {
    Result result = runTwice("load-table", "load-employees");
    assertThat(result.rows("table")).isEqualTo(4);
    assertThat(result.out()).contains("Okafor; Ada", "2021-10-01", "3875.50");
    assertThat(folder.resolve("out/bad-employees.csv")).content(UTF_8).contains("30.02.2025");
  }

  @Test
  void revenueReport() throws IOException {
    runTwice("revenue-report", "revenue");
    assertThat(folder.resolve("out/revenue-2026-12-01.csv"))
        .hasContent("country,orders,revenue\nFR,1,360.00\nDE,2,93.65\nNO,2,50.00\n");
    assertThat(folder.resolve("out/unknown-customers.csv"))
        .content(UTF_8)
        .hasLineCount(2)
        .contains("1005,9");
  }
}
