package io.millrace.components.core.hash;

import static io.millrace.components.core.Steps.lines;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HashTest {
  @TempDir Path folder;

  private Result loop(boolean append, String reader) {
    return new Workspace(folder)
        .run(
            """
        components:
          turns: {type: FixedFlowInput, schema: {n: int}, rows: [[1], [2]]}
          in: {type: FixedFlowInput, forEach: turns, schema: {n: int, s: string}, rows: [['${turns.n}', a], [9, null]]}
          keep: {type: HashOutput, from: in, append: %s}
          again: {type: HashInput, after: turns, %s}
          show: {type: LogRow, from: again, format: csv}
          last: {type: HashInput, after: show, name: keep}
          rest: {type: LogRow, from: last, format: csv}
        """
                .formatted(append, reader));
  }

  @Test
  void aLoopAppendsOrReplaces() {
    assertThat(lines(loop(true, "name: keep, clear: true").succeeds()))
        .isEqualTo("n,s 1,a 9, 2,a 9, n,s");
    assertThat(lines(loop(false, "name: keep, schema: {a: int, b: string}").succeeds()))
        .isEqualTo("a,b 2,a 9, n,s 2,a 9,");
  }

  @Test
  void aWrongNameOrSchemaFails() {
    loop(false, "name: kept").exits(1).says("no HashOutput has kept rows as 'kept'");
    loop(false, "name: keep, schema: {s: int, n: string}").exits(1).says("in the same order");
    loop(false, "name: keep, schema: {n: int, s: string required}")
        .exits(1)
        .says("column s is required");
  }

  @Test
  void aFailedSubjobAddsNothing() {
    Result result =
        new Workspace(folder)
            .run(
                """
        components:
          good: {type: FixedFlowInput, schema: {n: long}, rows: [[7]]}
          first: {type: HashOutput, from: good, name: rows}
          bad: {type: RowGenerator, after: first, rows: 9000, schema: {n: long}, values: {n: 1 / (8000 - row.number)}, dieOnError: true}
          second: {type: HashOutput, from: bad, name: rows, append: true}
          again: {type: HashInput, onError: second, name: rows}
          show: {type: LogRow, from: again, format: csv}
        """);

    assertThat(lines(result.exits(1))).isEqualTo("n 7");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void clearingSparesTheRowsThatTheSameSubjobKept(boolean append) {
    Result result =
        new Workspace(folder)
            .run(
                """
        components:
          first: {type: FixedFlowInput, schema: {n: int}, rows: [[1], [2]]}
          keep: {type: HashOutput, from: first}
          take: {type: HashInput, after: keep, name: keep, schema: {n: int}, clear: true}
          large: {type: FilterRow, from: take, condition: row.n > 1}
          back: {type: HashOutput, from: large, name: keep, append: %s}
          last: {type: HashInput, after: back, name: keep}
          show: {type: LogRow, from: last, format: csv}
        """
                    .formatted(append));

    assertThat(lines(result.succeeds())).isEqualTo("n 2");
  }

  @Test
  void iterationsThatRunAtOnceCannotReplaceEachOthersRows() {
    String job =
        """
        components:
          turns: {type: FixedFlowInput, schema: {n: int}, rows: [[1], [2]]}
          in: {type: FixedFlowInput, forEach: turns, parallel: 2, schema: {n: int}, rows: [['${turns.n}']]}
          keep: {type: HashOutput, from: in, %s}
        """;
    Workspace workspace = new Workspace(folder);

    workspace.run(job.formatted("name: 'rows${turns.n}'")).succeeds();
    workspace.run(job.formatted("name: rows, append: true")).succeeds();
    workspace.run(job.formatted("name: rows")).exits(1).says("another iteration", "'rows'");
  }
}
