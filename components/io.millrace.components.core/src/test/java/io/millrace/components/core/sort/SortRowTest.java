package io.millrace.components.core.sort;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SortRowTest {
  private static final String JOB =
      """
      job: sort
      components:
        in:
          type: FixedFlowInput
          schema: {id: int, last name: string, size: double}
          rows: [[1, zebra, NaN], [2, Äpfel, 0.0], [3, null, -0.0], [4, Zebra, null], [5, apple, -1]]
        sorted: {type: SortRow, from: in, %s}
        show: {type: LogRow, from: sorted, format: json}
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          by: [last name]                              | 45123
          by: [last name DESC]                         | 21543
          by: [last name desc nulls first]             | 32154
          by: [last name ignore case]                  | 51423
          by: [last name ignore case, id desc]         | 54123
          by: [last name], locale: de                  | 25143
          by: [last name ignore case], locale: sv_SE   | 51423
          by: [size]                                   | 52314
          by: [size desc]                              | 12354
          """)
  void sorts(String settings, String ids) {
    Result result = new Workspace(folder).run(JOB.formatted(settings)).succeeds();
    assertThat(
            result.printedRows().stream()
                .map(row -> row.get("id").toString())
                .collect(Collectors.joining()))
        .isEqualTo(ids);
  }

  @Test
  void everyMistakeIsNamed() {
    String settings =
        "locale: xx, by: [sise desc, id dsc, id asc desc, size ignore case, last name, last name desc]";
    new Workspace(folder)
        .check(JOB.formatted(settings))
        .exits(2)
        .says(
            "did you mean 'size'?",
            "'dsc' is not a way to sort",
            "only one of asc and desc",
            "ignore case is for text, and size is double",
            "already sorted by last name",
            "'xx' is not a known language");
  }

  @Test
  void spillingAndThreadsChangeNothing() {
    String job =
        """
        job: sort
        components:
          a: {type: FixedFlowInput, schema: {k: int, t: string}, rows: [[2, a], [1, b], [2, c]], repeat: 40000}
          b: {type: FixedFlowInput, schema: {k: int, t: string}, rows: [[null, d], [1, e]], repeat: 40000}
          sorted: {type: SortRow, from: [a, b], by: [k]}
          show: {type: LogRow, from: sorted, format: csv, header: false}
        """;
    String expected =
        Stream.of("1,b\n", "1,e\n", "2,a\n2,c\n", ",d\n")
            .map(rows -> rows.repeat(40_000))
            .collect(Collectors.joining());
    Workspace workspace = new Workspace(folder);
    assertThat(workspace.run(job, "--threads", "1").succeeds().out()).isEqualTo(expected);
    assertThat(workspace.run(job, "--threads", "4", "--memory", "4m").succeeds().out())
        .isEqualTo(expected);

    workspace.write("not-a-folder", "");
    workspace
        .run(job, "--memory", "4m", "--temp", "not-a-folder")
        .exits(1)
        .says("cannot create a temporary file");
  }
}
