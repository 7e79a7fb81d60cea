package io.millrace.components.core.fixed;

import static io.millrace.components.core.Steps.lines;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.data.Kind;
import io.millrace.components.core.Steps;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MadeRowsTest {
  private static final String GENERATOR =
      """
      components:
        in: {type: RowGenerator, %s}
        show: {type: LogRow, from: in, format: csv}
      """;

  @TempDir Path folder;

  @Test
  void generatesEveryTypeAlikeOnAnyThreadsAndOtherwiseForAnotherSeed() {
    String columns =
        Stream.concat(
                Stream.of(Kind.values()).map(Kind::toString),
                Stream.of("string(2)", "decimal(2,2)", "decimal(40,30)"))
            .map(type -> "'" + type + "': '" + type + " required'")
            .collect(joining(", "));
    String job = GENERATOR.formatted("rows: 9000, seed: SEED, schema: {" + columns + "}");
    Workspace workspace = new Workspace(folder);

    String rows = workspace.run(job.replace("SEED", "1"), "--threads", "1").succeeds().out();

    assertThat(rows.lines().distinct()).hasSize(9001);
    assertThat(workspace.run(job.replace("SEED", "1"), "--threads", "3").out()).isEqualTo(rows);
    assertThat(workspace.run(job.replace("SEED", "2")).out()).isNotEqualTo(rows);
  }

  @Test
  void aGeneratedRowWhoseExpressionFailsIsRejected() {
    Result result =
        new Workspace(folder)
            .run(
                GENERATOR.formatted(
                    "rows: 3, schema: {id: int key, n: long}, values: {n: 6 / (row.number - 2)}"));

    assertThat(lines(result.exits(3))).isEqualTo("id,n 1,-6 3,6");
    assertThat(result.rejects("in"))
        .singleElement()
        .extracting(row -> row.get("errorLine").toString())
        .isEqualTo("2");
  }

  @Test
  void aKeyMustBeAbleToNumberTheRows() {
    new Workspace(folder)
        .run(GENERATOR.formatted("rows: 40000, schema: {id: short key}"))
        .exits(2)
        .says("cannot number 40000 rows");
  }

  @Test
  void splitRowGivesAllOfARowsPartsOrNone() {
    Result result =
        new Steps(folder)
            .run(
                "a: int, b: int",
                "[1, 2], [3, null], [5, 6]",
                "type: SplitRow, schema: {n: int, note: string}, rows: [{n: row.a}, {n: -row.b, note: '\"b\"'}]");

    assertThat(lines(result.exits(3))).isEqualTo("n,note 1, -2,b 5, -6,b");
    assertThat(result.rejected("step")).isEqualTo(1);
  }
}
