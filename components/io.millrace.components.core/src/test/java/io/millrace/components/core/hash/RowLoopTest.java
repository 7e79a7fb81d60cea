package io.millrace.components.core.hash;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowLoopTest {
  private static final String JOB =
      """
      components:
        sizes: {type: FixedFlowInput, schema: {size: int}, rows: [[2], [null], [0], [2], [1]]}
        each:
          type: RowLoop
          from: sizes
          globalMap: {size: row.size + 0}
          collect: %s
          schema: {size: int}
          cache: true
        made: {type: RowGenerator, forEach: each, rows: "${each.size}", schema: {size: int}, values: {size: (Integer) globalMap.get("size")}}
        kept: {type: HashOutput, from: made}
        joined:
          type: Join
          from: each.numbered
          lookups: {each.found: {keys: {iteration: iteration}, prefix: found_}}
        show: {type: LogRow, from: joined, format: csv}
      """;

  @Test
  void eachRowIsJoinedToWhatItsIterationKept(@TempDir Path folder) {
    Result result = new Workspace(folder).run(JOB.formatted("kept")).exits(3);
    assertThat(result.out())
        .isEqualTo("size,iteration,found_size\n2,1,2\n2,1,2\n0,2,\n2,1,2\n2,1,2\n1,3,1\n");
    assertThat(result.rows("made")).isEqualTo(3);
    assertThat(result.rejected("each")).isEqualTo(1);
  }

  @Test
  void aNameThatNothingKeepsStopsTheJob(@TempDir Path folder) {
    new Workspace(folder)
        .run(JOB.formatted("other"))
        .exits(1)
        .says("no HashOutput kept rows as 'other'");
  }
}
