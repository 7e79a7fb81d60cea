package io.millrace.components.core.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.cli.Main;
import io.millrace.runtime.Host;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogRowTest {
  private static final String PEOPLE =
      """
      job: log
      components:
        in:
          type: FixedFlowInput
          schema: {id: int, name: string}
          rows: [[1, 漢字], [20, null], [3, "a\\nb\\e"], [4, "e\\u0301😀"], [5, <null>]]
        show: {type: LogRow, from: in, %s}
      """;

  @TempDir Path folder;

  private Result run(String job, String... options) {
    return new Workspace(folder).run(job, options).succeeds();
  }

  @Test
  void aTableAlignsWideCharactersAndHidesNothing() {
    assertThat(run(PEOPLE.formatted("title: People")).out())
        .isEqualTo(
            """
            People
            +----+------------+
            | id | name       |
            +----+------------+
            |  1 | 漢字       |
            | 20 | <null>     |
            |  3 | a\\nb\\u001b |
            |  4 | e\u0301😀        |
            |  5 | "<null>"   |
            +----+------------+
            """);
  }

  @Test
  void aLimitCutsWhatIsPrintedButNotWhatIsCounted() {
    Result result = run(PEOPLE.formatted("format: vertical, limit: 2"));
    assertThat(result.out())
        .isEqualTo("-- row 1 --\nid   | 1\nname | 漢字\n-- row 2 --\nid   | 20\nname | <null>\n");
    assertThat(result.says("printed the first 2 of 5 rows").rows("show")).isEqualTo(5);
  }

  @Test
  void csvAndJsonKeepValuesExact() {
    assertThat(run(PEOPLE.formatted("format: csv, separator: ';', limit: 3")).out())
        .isEqualTo("id;name\n1;漢字\n20;\n3;\"a\nb\033\"\n");
    assertThat(run(PEOPLE.formatted("format: json")).printedRows())
        .extracting(row -> row.get("name"))
        .containsExactly("漢字", null, "a\nb\033", "e\u0301😀", "<null>");
  }

  @Test
  void settingsThatCannotWorkAreCheckErrors() {
    new Workspace(folder)
        .check(PEOPLE.formatted("format: csv, title: People, separator: '\"'"))
        .exits(2)
        .says("only the formats table and vertical have a title", "part of a separator");
  }

  @Test
  void aLongTableStartsANewHeadingWhereItWidens() {
    String out =
        run("""
                job: log
                components:
                  narrow: {type: FixedFlowInput, schema: {t: string}, rows: [[a]], repeat: 2000}
                  wide: {type: FixedFlowInput, schema: {t: string}, rows: [[abc]]}
                  show: {type: LogRow, from: [narrow, wide]}
                """)
            .out();
    assertThat(out)
        .isEqualTo(
            "+---+\n| t |\n+---+\n"
                + "| a |\n".repeat(2000)
                + "+-----+\n| t   |\n+-----+\n| abc |\n+-----+\n");
  }

  @Test
  void anEmptyTableShowsItsColumns() {
    assertThat(
            run(PEOPLE.replace("rows:", "repeat: 0\n    rows:").formatted("format: table")).out())
        .isEqualTo("+----+------+\n| id | name |\n+----+------+\n");
  }

  @Test
  void severalLogRowsPassRowsOnAndTakeTurns() {
    String job =
        """
        job: log
        components:
          in: {type: FixedFlowInput, schema: {n: int}, rows: [[1]], repeat: 20000}
          first: {type: LogRow, from: in, format: csv}
          second: {type: LogRow, from: first, format: json}
        """;
    assertThat(run(job, "--threads", "4").out())
        .isEqualTo("n\n" + "1\n".repeat(20_000) + "{\"n\":1}\n".repeat(20_000));
  }

  @Test
  void rowsBeforeAFailureAreStillShown() {
    String job =
        """
        job: log
        components:
          in: {type: FixedFlowInput, schema: {n: int}, rows: [[7], [0]]}
          show: {type: LogRow, from: in}
          fail: {type: FilterRow, from: show, condition: 1 / row.n > 0, dieOnError: true}
        """;
    assertThat(new Workspace(folder).run(job).exits(1).out()).contains("| 7 |\n| 0 |\n+---+\n");
  }

  @Test
  void aClosedPipeStopsTheJobWithOneLine() throws IOException {
    Workspace workspace = new Workspace(folder);
    workspace.write(
        "log.job.yaml",
        PEOPLE.replace("rows:", "repeat: 2000000000\n    rows:").formatted("format: table"));
    OutputStream closed = OutputStream.nullOutputStream();
    closed.close();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Map<String, String> environment = Map.of("MILLRACE_CACHE", workspace.path("cache").toString());
    Host host =
        new Host(folder, environment, closed, new PrintStream(err, true, UTF_8), false, false);
    int exit = Main.execute(List.of("run", "log.job.yaml"), host);
    new Result(exit, "", err.toString(UTF_8), Map.of())
        .exits(1)
        .says("standard output takes no more rows");
  }
}
