package io.millrace.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeValuesTest {
  @TempDir Path folder;

  @Test
  void computedRowsThatTogetherExceedTheHeapComeInSmallBatches() throws Exception {
    Workspace workspace = new Workspace(folder);
    workspace.write(
        "test.job.yaml",
        """
        components:
          wide: {type: RowGenerator, rows: 300, schema: {text: string}, values: {text: '"x".repeat(1 << 20)'}}
          none: {type: FilterRow, from: wide, condition: row.text.isEmpty()}
        """);
    int exit = workspace.start(List.of("-Xmx128m"), "run", "test").waitFor();
    assertThat(exit).as(workspace.read("process.log")).isZero();
  }

  @Test
  void aLoopAppendsPastTheSizeFromWhichFilesGrowInPlace() throws IOException {
    Workspace workspace = new Workspace(folder);
    workspace
        .run(
            """
            components:
              turns: {type: Foreach, values: [a, b, c]}
              row: {type: FixedFlowInput, forEach: turns, schema: {t: string}, values: {t: globals.turns.value.repeat(70000)}}
              csv: {type: FileOutputDelimited, from: row, path: out.csv, append: true}
              json: {type: FileOutputJson, from: row, path: out.jsonl, format: lines, append: true}
            """)
        .succeeds();
    List<String> values = Stream.of("a", "b", "c").map(letter -> letter.repeat(70000)).toList();
    assertThat(workspace.read("out.csv")).isEqualTo("t\n" + String.join("\n", values) + "\n");
    assertThat(workspace.read("out.jsonl"))
        .isEqualTo("{\"t\":\"" + String.join("\"}\n{\"t\":\"", values) + "\"}\n");
  }
}
